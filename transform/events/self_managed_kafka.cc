#include "intrinsics/functions.h"
#include "transform/events/kafka_consumer.h"
#include "transform/events/mapping.h"
#include "transform/events/source_access.h"
#include "transform/events/sources.h"
#include "transform/iam/policy.h"

namespace sam {
namespace {

struct Access {
  Value credentials;
  bool root_certificate = false;
  bool subnet = false;
  bool security_group = false;
};

Access ReadAccess(const Event& event) {
  Access access;
  for (const Value& item : AccessConfigurations(
           event, {"BASIC_AUTH", "CLIENT_CERTIFICATE_TLS_AUTH", "SASL_SCRAM_256_AUTH", "SASL_SCRAM_512_AUTH",
                   "SERVER_ROOT_CA_CERTIFICATE", "VPC_SECURITY_GROUP", "VPC_SUBNET"})) {
    const Value& uri = AccessUri(item);
    if (!IsIntrinsic(uri)) Expect(uri, kString, "SourceAccessConfigurations[].URI");
    const std::string& type = item["Type"].Text();
    access.root_certificate |= type == "SERVER_ROOT_CA_CERTIFICATE";
    access.subnet |= type == "VPC_SUBNET";
    access.security_group |= type == "VPC_SECURITY_GROUP";
    if (!type.ends_with("_AUTH")) continue;
    if (!access.credentials.IsNull())
      Fail(item, "`SourceAccessConfigurations` has a second way to authenticate; expected one");
    access.credentials = uri;
  }
  if (access.subnet != access.security_group) {
    Fail(event["SourceAccessConfigurations"],
         "`SourceAccessConfigurations` needs both `VPC_SUBNET` and `VPC_SECURITY_GROUP`, or neither");
  }
  return access;
}

}  // namespace

void ExpandSelfManagedKafkaEvent(const Event& event, const InvokeTarget& target, Expansion& out) {
  CheckMappingProperties(event, {});
  if (const Value& servers = Required(event.properties, "KafkaBootstrapServers"); servers.empty()) {
    Fail(servers, "`KafkaBootstrapServers` is empty");
  }
  if (const Value& topics = Required(event.properties, "Topics"); topics.size() != 1) {
    Fail(topics, "`Topics` must list exactly one topic");
  }
  const Access access = ReadAccess(event);
  const KafkaConsumer consumer = ReadKafkaConsumer(event, out.context.parameters);
  AddMapping(event, {}, target, out).Set("SelfManagedKafkaEventSourceConfig", consumer.config);

  Value statements = Value::List();
  if (!access.credentials.IsNull()) statements.Append(AllowReadingSecret(access.credentials));
  // Compat: for the root certificate, AWS grants the credentials again instead of the certificate's own secret.
  if (access.root_certificate) statements.Append(AllowReadingSecret(access.credentials));
  if (access.subnet) statements.Append(AllowJoiningVpc());
  if (const Value key = SecretsKeyArn(event); !key.IsNull())
    statements.Append(Allow(Value::List({"kms:Decrypt"}), key));
  for (const Value& statement : consumer.statements.Items()) statements.Append(statement);
  GrantPolling(event, {}, InlinePolicy("SelfManagedKafkaExecutionRolePolicy", VersionedDocument(statements)), out);
}

}  // namespace sam
