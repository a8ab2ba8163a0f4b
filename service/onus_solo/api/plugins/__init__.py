"""The plugins that install: their manifests, and how their files reach the tabletop."""
