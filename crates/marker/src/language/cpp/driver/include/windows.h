// The parts of windows.h that students use. Those that pause, clear the screen or colour it do
// nothing.
#pragma once
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef int INT;
typedef long LONG;
typedef unsigned char BYTE;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
struct COORD {
  SHORT X, Y;
};
struct CONSOLE_CURSOR_INFO {
  DWORD dwSize;
  BOOL bVisible;
};
struct CONSOLE_SCREEN_BUFFER_INFO {
  COORD dwSize, dwCursorPosition;
  WORD wAttributes;
};

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define ZeroMemory(to, size) memset(to, 0, size)
#define SecureZeroMemory ZeroMemory
#define FillMemory(to, size, value) memset(to, value, size)
#define CopyMemory memcpy
#define MoveMemory memmove
#define WINAPI
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

inline void Sleep(DWORD) {}
inline BOOL Beep(DWORD, DWORD) { return 1; }
inline HANDLE GetStdHandle(int) { return 0; }
inline BOOL SetConsoleOutputCP(UINT) { return 1; }
inline BOOL SetConsoleCP(UINT) { return 1; }
inline BOOL SetConsoleTitle(const char *) { return 1; }
inline BOOL SetConsoleTextAttribute(HANDLE, WORD) { return 1; }
inline BOOL SetConsoleCursorPosition(HANDLE, COORD) { return 1; }
inline BOOL SetConsoleCursorInfo(HANDLE, const CONSOLE_CURSOR_INFO *) { return 1; }
inline BOOL GetConsoleCursorInfo(HANDLE, CONSOLE_CURSOR_INFO *info) {
  return *info = CONSOLE_CURSOR_INFO(), 1;
}
inline BOOL GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO *info) {
  return *info = CONSOLE_SCREEN_BUFFER_INFO(), 1;
}
inline DWORD GetTickCount() {
  static DWORD now;
  return now += 1000;
}
