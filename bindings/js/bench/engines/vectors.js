// Drivers reuse one object for each argument, so that they make no garbage of their own.

export function copyVector(to, from, i) {
  to.x = from[3 * i];
  to.y = from[3 * i + 1];
  to.z = from[3 * i + 2];
  return to;
}

export function copyQuat(to, from, i) {
  to.x = from[4 * i];
  to.y = from[4 * i + 1];
  to.z = from[4 * i + 2];
  to.w = from[4 * i + 3];
  return to;
}
