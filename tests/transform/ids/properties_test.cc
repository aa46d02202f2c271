// Seeded property tests of the resolved scheme, on generated templates.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "document/write.h"
#include "intrinsics/functions.h"
#include "tests/transform/ids/shop.h"

namespace sam {
namespace {

constexpr uint32_t kSeeds = 40;

// `~name` is a value that is drawn for each seed, `#name` a number, and `%name` one that SAM refuses in quotes.
// A key that ends in `?` is in half of them.
constexpr std::string_view kOutline = R"(
Resources:
  Rest:
    Type: AWS::Serverless::Api
    Properties:
      StageName: ~stage
      MinimumCompressionSize: "%compression"
      BinaryMediaTypes?: [image/png, image/gif]
      Cors?: {AllowOrigin: "'*'", AllowHeaders: "'a,b'"}
      Tags: {Team: ~apiTag}
      Auth?:
        ResourcePolicy: {IpRangeWhitelist: [~range], AwsAccountBlacklist: ["123456789012"]}
      Domain:
        DomainName: ~domain
        CertificateArn: ~certificate
        BasePath?: ~path
        Route53?: {HostedZoneId: ~zone, SeparateRecordSetGroup?: true}
  Http?:
    Type: AWS::Serverless::HttpApi
    Properties:
      StageName: ~httpStage
      Domain: {DomainName: ~httpDomain, CertificateArn: arn, BasePath?: [~httpPath], Route53: {HostedZoneId: ~zone}}
  Layer:
    Type: AWS::Serverless::LayerVersion
    Properties: {ContentUri: {Bucket: code, Key: ~layerKey}, Description: ~layerText, LayerName?: ~layerName}
  Table:
    Type: AWS::DynamoDB::Table
    Properties: {TableName: ~table, TableClass: ~tableClass}
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: ~name
      CodeUri: {Bucket: code, Key: ~key}
      Handler: ~handler
      Runtime: ~runtime
      Description: ~text
      MemorySize: "#memory"
      Timeout: "#timeout"
      EphemeralStorage: {Size: "#storage"}
      Role: ~role
      KmsKeyArn: ~kms
      DeadLetterQueue: {Type: SQS, TargetArn: ~deadLetters}
      LoggingConfig: {LogGroup: ~logs}
      VpcConfig: {SubnetIds: [~subnet], SecurityGroupIds: [sg]}
      FileSystemConfigs: [{Arn: ~disk, LocalMountPath: /mnt/a}]
      Environment: {Variables: {A: ~variable, TABLE: !GetAtt Table.Arn}}
      Layers: [!Ref Layer]
      Architectures: [~architecture]
      Tracing: ~tracing
      SnapStart: {ApplyOn: ~snapStart}
      RuntimeManagementConfig: {UpdateRuntimeOn: ~updates}
      SourceKMSKeyArn: ~sourceKey
      DurableConfig: {ExecutionTimeout: "#durable"}
      CodeSigningConfigArn: ~signing
      RecursiveLoop: ~recursion
      PublishToLatestPublished: ~latest
      VersionDescription: ~versionText
      AutoPublishAlias: ~alias
      AutoPublishAliasAllProperties?: true
      Tags: {Team: ~tag}
      ReservedConcurrentExecutions: "#reserved"
      Events:
        Get: {Type: Api, Properties: {RestApiId: !Ref Rest, Path: /a, Method: get}}
        Put?: {Type: Api, Properties: {RestApiId: !Ref Rest, Path: /a, Method: put}}
        Any?:
          Type: Api
          Properties: {RestApiId: !Ref Rest, Path: "/b/{id}", Method: any, RequestParameters: [method.request.header.A]}
)";

// The template of one seed. Its shape and values depend on that seed alone, and its spelling on another.
class Generator {
 public:
  Generator(uint32_t seed, uint32_t spelling, std::string_view changed = {})
      : seed_(seed), shape_(seed), spelling_(spelling), literal_(spelling == 0), changed_(changed) {
    Value resources = Fill(Parsed(kOutline)["Resources"]);
    document_.Set("Resources", std::move(resources));
  }

  Stack Translated(const IdScheme& scheme) const {
    Diagnostics warnings;
    return Translate(document_, {{.parameters = given_}, &scheme}, warnings);
  }
  std::string Text() const { return ToYaml(document_); }

 private:
  Value Fill(const Value& outline) {
    if (outline.Text().find_first_of("~#%") == 0) {
      const Value value = Draw(outline.Text());
      const Value spelled = Spell(value, 3);
      return outline.Text()[0] == '%' && spelled.IsString() ? value : spelled;
    }
    if (outline.IsScalar()) return outline;
    Value result = outline.IsList() ? Value::List() : Value::Map();
    for (const Value& item : outline.Items()) result.Append(Fill(item));
    std::vector<Entry> entries;
    for (Entry entry : outline.Entries()) {
      if (entry.key.ends_with('?')) {
        if (shape_() % 2 == 0) continue;
        entry.key.pop_back();
      }
      entry.value = Fill(entry.value);
      entries.push_back(std::move(entry));
    }
    for (size_t i = entries.size(); i > 1 && !literal_; --i) std::swap(entries[i - 1], entries[spelling_() % i]);
    if (outline.IsMap()) result.SetEntries(std::move(entries));
    return result;
  }

  Value Draw(const std::string& marker) const {
    const std::string name = marker.substr(1);
    const uint32_t number = 1000 + 2 * seed_ + (name == changed_ ? 1 : 0);
    return marker[0] != '~' ? Value(number) : Value(Concat(name, seed_ % 2 == 0 ? "" : "-", number));
  }

  Value Spell(const Value& value, int depth) {
    if (literal_ || depth == 0) return value;
    const std::string text = value.ScalarText();
    const std::string name = Concat("N", ++names_);
    const size_t cut = spelling_() % (text.size() + 1);
    switch (spelling_() % 7) {
      case 0:
        return text;
      case 1:
        return Parameter(name, value);
      case 2:
        return Branch(name, Spell(value, depth - 1));
      case 3:
        return Sub(Concat(text.substr(0, cut), "${", Parameter(name, text.substr(cut))["Ref"].Text(), "}"));
      case 4:
        return Sub("${V}" + text.substr(cut), Value::Map({{"V", Spell(text.substr(0, cut), depth - 1)}}));
      case 5: {
        const Value parts = Value::List({Spell(text.substr(0, cut), depth - 1), Spell(text.substr(cut), depth - 1)});
        return Value::Map({{"Fn::Join", Value::List({"", parts})}});
      }
      default:
        document_.Edit("Mappings").Edit(name).Edit("row").Set("cell", value);
        return Value::Map({{"Fn::FindInMap", Value::List({name, Spell("row", depth - 1), "cell"})}});
    }
  }

  Value Parameter(const std::string& name, const Value& value) {
    const bool overridden = spelling_() % 2 == 0;
    document_.Edit("Parameters")
        .Set(name, Value::Map({{"Type", "String"}, {"Default", overridden ? "unused" : value}}));
    if (overridden) given_.Set(name, value.ScalarText());
    return Ref(name);
  }

  Value Branch(const std::string& name, const Value& value) {
    const bool holds = spelling_() % 2 == 0;
    const Value test = Value::List({Parameter(name, holds ? "on" : "off"), "on"});
    document_.Edit("Conditions").Set(name, Value::Map({{"Fn::Equals", test}}));
    return holds ? If(name, value, "unused") : If(name, "unused", value);
  }

  uint32_t seed_;
  std::mt19937 shape_;
  std::mt19937 spelling_;
  bool literal_;
  std::string_view changed_;
  int names_ = 0;
  Value document_;
  Value given_ = Value::Map();
};

TEST(ResolvedProperties, NoRespellingMovesAnId) {
  for (uint32_t seed = 1; seed <= kSeeds; ++seed) {
    const SlotIds expected = IdsOf(Generator(seed, 0).Translated(ResolvedScheme()));
    ASSERT_GE(expected.size(), 8U);
    for (uint32_t spelling = 1; spelling <= 3; ++spelling) {
      const Generator respelled(seed, seed * 10 + spelling);
      ASSERT_EQ(IdsOf(respelled.Translated(ResolvedScheme())), expected) << respelled.Text();
    }
  }
}

TEST(ResolvedProperties, AnIdentityIdIsTheLegacyIdOfTheLiteralTemplate) {
  for (uint32_t seed = 1; seed <= kSeeds; ++seed) {
    const SlotIds resolved = IdsOf(Generator(seed, seed).Translated(ResolvedScheme()));
    const Stack literal = Generator(seed, 0).Translated(LegacyScheme());
    for (const Slot& slot : literal.slots) {
      if (ClassOf(slot.kind) != IdClass::kIdentity) continue;
      ASSERT_EQ(resolved.at(slot.key), slot.id) << "seed " << seed;
    }
  }
}

struct Effect {
  SlotKind kind;
  std::vector<std::string_view> moved_by;
  std::vector<std::string_view> not_by;
};

TEST(ResolvedProperties, ARevisionIdMovesExactlyWithItsContent) {
  const Effect effects[] = {
      {SlotKind::kVersion,
       {"name",     "key",       "handler",      "runtime", "text",      "memory",  "timeout",   "storage",
        "role",     "kms",       "deadLetters",  "logs",    "subnet",    "disk",    "variable",  "table",
        "layerKey", "layerText", "architecture", "tracing", "snapStart", "updates", "sourceKey", "durable"},
       {"tag", "signing", "recursion", "latest", "versionText", "reserved", "tableClass", "alias", "stage"}},
      {SlotKind::kLayer, {"layerKey", "layerText"}, {"key"}},
      {SlotKind::kDeployment, {"compression", "name", "alias"}, {"apiTag", "domain", "certificate", "key", "memory"}}};
  for (uint32_t seed = 1; seed <= kSeeds / 10; ++seed) {
    const auto id = [&](SlotKind kind, std::string_view changed) {
      return IdOf(Generator(seed, seed, changed).Translated(ResolvedScheme()), kind);
    };
    for (const Effect& effect : effects) {
      const std::string before = id(effect.kind, "");
      for (const std::string_view name : effect.moved_by) EXPECT_NE(id(effect.kind, name), before) << name << seed;
      for (const std::string_view name : effect.not_by) EXPECT_EQ(id(effect.kind, name), before) << name << seed;
    }
  }
}

}  // namespace
}  // namespace sam
