// Frees names that glibc declares and other libraries do not, such as y1 and index.
#pragma once
#include <math.h>
#include <string.h>
#include <strings.h>

#define j0 mazegrade_j0
#define j1 mazegrade_j1
#define jn mazegrade_jn
#define y0 mazegrade_y0
#define y1 mazegrade_y1
#define yn mazegrade_yn
#define index mazegrade_index
