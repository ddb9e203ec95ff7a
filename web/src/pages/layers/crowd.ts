// A twin-stick shooter on rails: where everything is depends only on the time.
import { scatter } from "../scatter.ts";

export interface Team {
  name: string;
  count: number;
  radius: number;
  place(index: number, seconds: number): [number, number];
}

const turn = 2 * Math.PI;

function player(index: number, seconds: number): [number, number] {
  const angle = (index / 3) * turn + 0.16 * seconds + 0.3;
  return [7 * Math.cos(angle), 3 * Math.sin(angle)];
}

function enemy(index: number, seconds: number): [number, number] {
  const phase = (strand: number) =>
    scatter(index, strand) * turn + seconds * (0.04 + 0.12 * scatter(index, strand + 2));
  return [14.5 * Math.sin(phase(0)), 7.8 * Math.sin(phase(1))];
}

function bullet(index: number, seconds: number): [number, number] {
  const life = 3;
  const age = (seconds + (index / 480) * life) % life;
  const [x, y] = player(index % 3, seconds - age);
  const aim = (index % 3) * 2.2 + 0.45 * (seconds - age) + 0.13 * scatter(index, 0) + 2.5;
  const reach = 0.5 + age * (3.3 + 0.3 * scatter(index, 1));
  return [x + reach * Math.cos(aim), y + reach * Math.sin(aim)];
}

function debris(index: number, seconds: number): [number, number] {
  const [x, y] = [
    [-11.5, 4.5],
    [11, -4.5],
    [-1, -5.5],
    [3, 5.5],
  ][index % 4];
  const reach = 2.1 * Math.sqrt(scatter(index, 0));
  const angle = scatter(index, 1) * turn + seconds * (scatter(index, 2) - 0.5) * 0.5;
  return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
}

export const teams: Team[] = [
  { name: "player", count: 3, radius: 0.7, place: player },
  { name: "enemy", count: 40, radius: 0.5, place: enemy },
  { name: "bullet", count: 480, radius: 0.12, place: bullet },
  { name: "debris", count: 240, radius: 0.22, place: debris },
];

/** Pairs of numbers, one for each member. */
export function placesOf(team: Team, seconds: number): number[] {
  return Array.from({ length: team.count }, (_, index) => team.place(index, seconds)).flat();
}
