// The standard library's transcendentals differ between platforms; these use only + - * / and sqrt.
#pragma once

namespace graze::detail {

struct SineCosine {
    double sine, cosine;
};
SineCosine sine_cosine(double radians);
// Of the angle whose square this is, with the sine divided by the angle. A small one needs no root and no division.
SineCosine sinc_cosine(double squared);

// The angle of (x, y), from -pi to pi; 0 at the origin.
double angle_of(double x, double y);

// The same direction as `radians`, from -pi to pi.
double wrap_angle(double radians);

}  // namespace graze::detail
