#include "server/base/text.h"
