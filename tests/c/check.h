/* Checks for the C tests. A failed one is printed and counted, and the test goes on. */
#ifndef CHECK_H
#define CHECK_H

#include <graze/graze.h>

void check(bool passed, const char* what, const char* file, int line);
bool is_near(float value, float wanted);
bool is_at(GrazeVec v, float x, float y, float z);
bool is_refused(GrazeStatus status, GrazeStatus wanted, const char* words);

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == GRAZE_OK)
#define NONE(call) CHECK((call) == GRAZE_NONE)
#define REFUSED(call, status, words) CHECK(is_refused(call, status, words))

GrazeVec vec(float x, float y, float z);
/* The shape lives until the tests end. */
GrazeShape* kept(GrazeShape* shape);
GrazePlaced place(GrazeShape* shape, float x, float y, float z);
/* With a gravity of 10 along -y, and a floor whose top is at y = 0. */
GrazeWorld* world_with_floor(int32_t dimension);
GrazeShape* ball(int32_t dimension, float radius);
GrazeShape* cube(int32_t dimension, float side);
GrazeBody add(GrazeWorld* world, GrazeShape* shape, GrazeMotion motion, float x, float y);
void run(GrazeWorld* world, int steps);

void test_shapes(void);
void test_queries(int32_t dimension);
void test_world(int32_t dimension);
void test_response(int32_t dimension);
void test_multiplayer(int32_t dimension);
void test_batches(int32_t dimension);
void test_level(int32_t dimension);
void test_geometry(void);
void test_engine(void);
void test_refusals(void);

#endif
