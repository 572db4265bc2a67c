"""What all routes and pages share: routing, roles, problems, OpenAPI and the page shell."""
