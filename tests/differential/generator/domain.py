"""Custom domains. Zones and names come from short lists, so that APIs often share them."""

from . import policies


def _common(draft):
    name = draft.spelled(draft.pick("api", "shop", "admin", "eu.api", "bücher") + ".example.com")
    paths = ("v1", "/orders", "/a-b/c_d", "beta/", "/")
    base_path = draft.pick(draft.spelled(draft.pick(*paths)), [draft.known(path) for path in draft.sample(paths)])
    zone = draft.pick({"HostedZoneId": draft.spelled("Z1")}, {"HostedZoneName": draft.spelled("example.com.")})
    zone |= draft.some_of(
        0.25,
        IpV6=draft.spelled(draft.flag()),
        EvaluateTargetHealth=draft.flag(),
        Region=draft.spelled("eu-west-1"),
        SetIdentifier=draft.text(),
    )
    return (
        {"DomainName": name, "CertificateArn": draft.arn("acm")}
        | draft.some_of(0.55, BasePath=base_path, Route53=zone)
        | draft.some_of(0.2, SecurityPolicy=draft.spelled("TLS_1_2"))
    )


def _public(draft):
    truststore = {"TruststoreUri": draft.spelled("s3://trust/store.pem")} | draft.some_of(0.5, TruststoreVersion="3")
    return draft.some_of(0.2, MutualTlsAuthentication=truststore, OwnershipVerificationCertificateArn=draft.arn("acm"))


def for_http_api(draft):
    return _common(draft) | _public(draft) | draft.some_of(0.3, EndpointConfiguration=draft.known("REGIONAL"))


def for_rest_api(draft, may_be_private=True):
    domain = _common(draft) | draft.some_of(0.2, NormalizeBasePath=draft.flag(), IpAddressType="dualstack")
    domain |= draft.some_new(0.2, EndpointAccessMode=draft.spelled("BASIC"))
    zone = domain.get("Route53", {})
    zone |= draft.some_of(0.25, SeparateRecordSetGroup=draft.flag())
    endpoint = draft.pick(None, "REGIONAL", "EDGE", "PRIVATE" if may_be_private else "EDGE")
    if endpoint:
        domain["EndpointConfiguration"] = draft.known(endpoint)
    if endpoint != "PRIVATE":
        zone |= draft.some_of(0.2, DistributionDomainName=draft.spelled("d1.cloudfront.net"))
        return domain | _public(draft)
    zone |= draft.some_of(0.8, VpcEndpointDomainName=draft.text(), VpcEndpointHostedZoneId="Z2")
    association = {"VpcEndpointId": draft.spelled("vpce-1")}
    return domain | draft.some_of(0.6, AccessAssociation=association, Policy=policies.document(draft))
