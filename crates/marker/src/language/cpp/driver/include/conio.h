// conio.h, with Enter always pressed.
#pragma once

inline int _getch() { return '\r'; }
inline int getch() { return '\r'; }
inline int _getche() { return '\r'; }
inline int getche() { return '\r'; }
inline int _kbhit() { return 1; }
inline int kbhit() { return 1; }
inline void clrscr() {}
