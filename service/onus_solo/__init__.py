"""The AI Player of the ONUS! solo rules, as a library and a service."""
