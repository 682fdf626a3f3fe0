// What Visual Studio's project templates include. It also stands for pch.h, tchar.h and their like.
#pragma once
#include <stdio.h>
