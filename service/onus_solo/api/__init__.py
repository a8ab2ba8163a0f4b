"""The HTTP service: routes, problems, guards and the OpenAPI document."""
