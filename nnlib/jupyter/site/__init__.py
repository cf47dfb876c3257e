"""The `nnlib-site` command: the course as a static web site, to read and to run. See docs/site.md."""
