#include "core/fray.h"

#include <stdio.h>

int main(void)
{
    printf("fray %s\n", fray_version());
    return 0;
}
