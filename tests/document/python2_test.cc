#include <gtest/gtest.h>

#include "document/python2/dict.h"
#include "document/python2/lazy_copies.h"
#include "document/python2/str.h"
#include "document/read.h"
#include "document/text.h"

namespace sam::python2 {
namespace {

Value Adopted(const std::string& yaml) { return Adopt(ReadYaml("t.yaml", yaml)); }

TEST(Python2, HashesKeys) {
  EXPECT_EQ(Hash(""), 0U);
  EXPECT_EQ(Hash("a"), 12416037344U);
}

TEST(Python2, PrintsTablesInSlotOrder) {
  EXPECT_EQ(Str(Table({{"Bucket", Adopt("b")}, {"Key", Adopt("k")}, {"Version", Adopt("1")}})),
            "{'Version': u'1', 'Bucket': u'b', 'Key': u'k'}");
  EXPECT_EQ(Str(Value::Map({{"Bucket", 1}, {"Version", 2}})), "{'Bucket': 1, 'Version': 2}");
}

TEST(Python2, PrintsScalars) {
  EXPECT_EQ(Str(Adopted(R"(["it's", "'\"\\\n", "\xe9\u20ac\U0001f600", 1.0, 9223372036854775808, ~, yes])")),
            R"([u"it's", u'\'"\\\n', u'\xe9\u20ac\U0001f600', 1.0, 9223372036854775808L, None, True])");
  EXPECT_EQ(Str(Value::List({"\xc3\xa9"})), "['\xc3\xa9']");
}

TEST(Python2, SomeTablesReverseOnEveryCopy) {
  const Value table = Table({{"responseParameters", 1}, {"responseTemplates", 2}, {"statusCode", 3}});
  const auto after = [&](size_t copies) {
    Value copy = table;
    DeepCopy(copy, copies);
    return Str(copy);
  };
  EXPECT_NE(after(1), after(2));
  EXPECT_EQ(after(1001), after(1));
  EXPECT_EQ(after(1002), after(2));
}

TEST(Python2, LazyCopiesEqualEagerOnes) {
  Value eager = Table();
  LazyCopies lazy(Table());
  for (int step = 0; step < 400; ++step) {
    const Value key = Concat("/path", step * 7 % 150);
    for (Value* inner : {&eager.Edit(key.Text()), &lazy.Edit(key)}) {
      if (inner->IsNull()) *inner = Table({{"responseParameters", 1}, {"responseTemplates", 2}, {"statusCode", 3}});
      inner->Set(Concat("k", step), step);
    }
    for (int copy = 0; copy < step % 5; ++copy) {
      DeepCopy(eager);
      lazy.DeepCopy();
    }
  }
  EXPECT_EQ(Str(std::move(lazy).Take()), Str(eager));
}

}  // namespace
}  // namespace sam::python2
