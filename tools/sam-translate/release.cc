#include "tools/sam-translate/release.h"

#include "tools/sam-translate/settings.h"
#include "tools/sam-translate/shared_flags.h"

namespace sam {

Release ReadRelease(Workspace& workspace, std::string_view command) {
  const Arguments& arguments = workspace.arguments();
  workspace.RequirePaths();
  const Source source = workspace.Open(std::nullopt);
  const SamConfig config = ConfigWhenAsked(workspace, source);
  const std::string name = arguments.Find(kConfigEnvFlag).value_or("default");
  Value settings = config.Settings(name);
  for (const Entry& entry : config.document[name][command]["parameters"].Entries()) settings.SetEntry(entry);
  const std::optional<std::string> bucket = Choose(arguments, kBucketFlag, settings, "s3_bucket");
  if (!bucket) throw InputError({}, "`--s3-bucket` is required");
  return {.side = ConfigureSide(workspace, source, config, name),
          .settings = settings,
          .destination = {*bucket, Choose(arguments, kPrefixFlag, settings, "s3_prefix").value_or("")}};
}

ScratchFolder MakeScratchFolder() { return ScratchFolder(EnvironmentVariable("TMPDIR").value_or("/tmp")); }

}  // namespace sam
