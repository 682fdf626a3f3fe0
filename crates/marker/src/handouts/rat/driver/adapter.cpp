// Follows the student's code in the same translation unit, and gives driver.h three plain
// functions. The MAZEGRADE_ macros name the class and the members that exist. It includes nothing,
// so it cannot change what compiles, and its names cannot meet the student's macros.

#define MAZEGRADE_EXPORT extern "C" __attribute__((visibility("default")))

// A value takes this comma. A void call takes the built-in one, and leaves the tag.
struct mazegrade_tag {};
inline bool operator,(bool mazegrade_value, mazegrade_tag) { return mazegrade_value; }
inline bool mazegrade_no_answer() { return false; }
inline bool mazegrade_answer(bool mazegrade_value) { return mazegrade_value; }
inline bool mazegrade_answer(mazegrade_tag) { return mazegrade_no_answer(); }

MAZEGRADE_EXPORT void* mazegrade_create() { return new MAZEGRADE_CLASS; }

MAZEGRADE_EXPORT bool mazegrade_solve(void* mazegrade_object, signed** mazegrade_cells,
                                      signed mazegrade_m, signed mazegrade_n,
                                      signed mazegrade_fx, signed mazegrade_fy) {
  MAZEGRADE_CLASS* mazegrade_rat = static_cast<MAZEGRADE_CLASS*>(mazegrade_object);
#line 1 "mazegrade-adapter get_food_coordinate(int, int)"
  mazegrade_rat->MAZEGRADE_FOOD(mazegrade_fx, mazegrade_fy);
#line 1 "mazegrade-adapter get_maze(int**, int, int)"
  mazegrade_rat->MAZEGRADE_MAZE(mazegrade_cells, mazegrade_m, mazegrade_n);
#line 1 "mazegrade-adapter isReachable()"
  return mazegrade_answer((mazegrade_rat->MAZEGRADE_REACHABLE(), mazegrade_tag()));
}

MAZEGRADE_EXPORT void mazegrade_print(void* mazegrade_object) {
#ifdef MAZEGRADE_PRINT
#line 1 "mazegrade-spare print_visited()"
  static_cast<MAZEGRADE_CLASS*>(mazegrade_object)->MAZEGRADE_PRINT();
#endif
}
