"""A stand-in for CloudFormation and the few other AWS calls that sam-translate makes.

It follows AWS's documented rules and shares no code with the product, so that it can judge a migration.
`cloud.Cloud` is the account; `server.Server` puts it on loopback for an `aws` executable.
"""
