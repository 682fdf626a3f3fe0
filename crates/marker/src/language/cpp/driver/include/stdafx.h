// What Visual Studio's project templates include. It also stands for pch.h, tchar.h and their like.
#pragma once
#include <stdio.h>

typedef char _TCHAR, TCHAR;
#define _T(text) text
#define printf_s printf
#define scanf_s scanf
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
