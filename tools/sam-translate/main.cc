#include "tools/sam-translate/run.h"

int main(int argc, char** argv) { return sam::Run(argc, argv); }
