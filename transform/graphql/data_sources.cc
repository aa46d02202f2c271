#include "transform/graphql/data_sources.h"

#include "document/text.h"
#include "intrinsics/functions.h"
#include "transform/connector/connector.h"
#include "transform/graphql/parts.h"

namespace sam {
namespace {

Resource& AddDataSource(const Entry& entry, std::string_view kind, std::string_view type, Expansion& out) {
  return AddApiPart(Concat(entry.key, kind, "DataSource"), "AWS::AppSync::DataSource", out, entry.key_span)
      .Set("Name", entry.value["Name"].Truthy() ? entry.value["Name"] : entry.Key())
      .Set("Type", type)
      .PassThrough(entry.value, {"Description"})
      .PassThroughTruthy(entry.value, {"ServiceRoleArn"});
}

void EnsureRole(Resource& source, std::string_view connector, std::string_view type, const Value& arn,
                const Value& permissions, Expansion& out) {
  if (source.properties.Has("ServiceRoleArn")) return;
  const Resource& role = AddAppSyncRole(source.id + "Role", out, source.span);
  source.Set("ServiceRoleArn", role.GetAtt("Arn"));
  AddImpliedConnector(Concat(source.id, connector), Value::Map({{"Type", source.type}, {"RoleName", role.Ref()}}),
                      Value::Map({{"Type", type}, {"Arn", arn}}).At(source.span), permissions, out);
}

const Resource& AddTable(const Entry& entry, Expansion& out) {
  const std::string path = Concat("DataSources.DynamoDb.", entry.key);
  const Value table = ReadSettings(entry.value,
                                   {{"DeltaSync"},
                                    {"Description"},
                                    {"Name"},
                                    {"Permissions", kList},
                                    {"Region"},
                                    {"ServiceRoleArn"},
                                    {"TableArn"},
                                    {"TableName", kRequired},
                                    {"UseCallerCredentials"},
                                    {"Versioned"}},
                                   path);
  for (const Value& access : table["Permissions"].Items())
    ExpectOneOf(access, {"Read", "Write"}, path + ".Permissions[]");
  const Value region = table["Region"].Truthy() ? table["Region"] : Ref("AWS::Region");
  Value config = Value::Map({{"AwsRegion", region}, {"TableName", table["TableName"]}});
  for (const std::string_view flag : {"UseCallerCredentials", "Versioned"}) {
    if (table[flag].Truthy()) config.Set(flag, table[flag]);
  }
  const Value sync =
      ReadSettings(table["DeltaSync"],
                   {{"BaseTableTTL", kRequired}, {"DeltaSyncTableName", kRequired}, {"DeltaSyncTableTTL", kRequired}},
                   path + ".DeltaSync");
  if (!sync.IsNull()) config.Set("DeltaSyncConfig", sync);

  Resource& source = AddDataSource(entry, "DynamoDB", "AMAZON_DYNAMODB", out).Set("DynamoDBConfig", config);
  const Value arn = table["TableArn"].Truthy()
                        ? table["TableArn"]
                        : Sub("arn:${AWS::Partition}:dynamodb:${__Region__}:${AWS::AccountId}:table/${__TableName__}",
                              Value::Map({{"__TableName__", table["TableName"]}, {"__Region__", region}}));
  const Value permissions = table["Permissions"].Truthy() ? table["Permissions"] : Value::List({"Read", "Write"});
  EnsureRole(source, "ToTableConnector", "AWS::DynamoDB::Table", arn, permissions, out);
  return source;
}

const Resource& AddFunction(const Entry& entry, Expansion& out) {
  const Value function =
      ReadSettings(entry.value, {{"Description"}, {"FunctionArn", kRequired}, {"Name"}, {"ServiceRoleArn"}},
                   Concat("DataSources.Lambda.", entry.key));
  Resource& source = AddDataSource(entry, "Lambda", "AWS_LAMBDA", out)
                         .Set("LambdaConfig", Value::Map({{"LambdaFunctionArn", function["FunctionArn"]}}));
  EnsureRole(source, "ToLambdaConnector", "AWS::Lambda::Function", function["FunctionArn"], Value::List({"Write"}),
             out);
  return source;
}

}  // namespace

Value AddDataSources(Expansion& out) {
  const Value sources =
      ReadSettings(out.owner["DataSources"], {{"DynamoDb", kMapOfMaps}, {"Lambda", kMapOfMaps}}, "DataSources");
  Value names = Value::Map();
  for (const Entry& entry : sources["DynamoDb"].Entries()) names.Set(entry.key, AddTable(entry, out).GetAtt("Name"));
  for (const Entry& entry : sources["Lambda"].Entries()) names.Set(entry.key, AddFunction(entry, out).GetAtt("Name"));
  return names;
}

}  // namespace sam
