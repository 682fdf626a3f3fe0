// Follows the student's code in the same translation unit, and gives the host three plain functions.
// The MAZEGRADE_ macros name the class and the members that exist. It includes nothing, so it cannot
// change what compiles, and its names cannot meet the student's macros.

extern "C" __attribute__((visibility("default"))) void* mazegrade_create() { return new MAZEGRADE_CLASS; }

extern "C" __attribute__((visibility("default"))) bool mazegrade_solve(
    void* mazegrade_rat, signed** mazegrade_cells, signed mazegrade_m, signed mazegrade_n, signed mazegrade_fx, signed mazegrade_fy) {
  static_cast<MAZEGRADE_CLASS*>(mazegrade_rat)->MAZEGRADE_FOOD(mazegrade_fx, mazegrade_fy);
  static_cast<MAZEGRADE_CLASS*>(mazegrade_rat)->MAZEGRADE_MAZE(mazegrade_cells, mazegrade_m, mazegrade_n);
  return static_cast<MAZEGRADE_CLASS*>(mazegrade_rat)->MAZEGRADE_REACHABLE() MAZEGRADE_ANSWER;
}

extern "C" __attribute__((visibility("default"))) void mazegrade_print(void* mazegrade_rat) {
#ifdef MAZEGRADE_PRINT
#line 1 "mazegrade-print"
  static_cast<MAZEGRADE_CLASS*>(mazegrade_rat)->MAZEGRADE_PRINT();
#endif
}
