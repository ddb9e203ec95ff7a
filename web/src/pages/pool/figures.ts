import * as three from "three";
import { convex } from "../../stage/models.ts";
import { solid } from "../../stage/solids.ts";
import { color } from "../../ui/theme.ts";
import { cushions, cushionWidth, half, pocketRadius, pockets, radius } from "./table.ts";

const hues = ["#f2c230", color.blue, color.red, color.purple, color.orange, "#0c6b4f", "#8c3b2e", color.ink];

export function tableFigure(): three.Object3D {
  const slab = (margin: number, top: number, hue: string) =>
    solid(new three.BoxGeometry(2 * (half.x + margin), 2 * (half.y + margin), 0.08).translate(0, 0, top - 0.04), hue);
  const holes = pockets.map(({ x, y }) => {
    const disc = new three.CircleGeometry(pocketRadius, 32).translate(x, y, 0.001 - radius);
    return new three.Mesh(disc, new three.MeshBasicMaterial({ color: color.ink }));
  });
  return new three.Group().add(
    slab(cushionWidth, -radius, "#58b39a"),
    slab(cushionWidth + 0.095, -radius - 0.002, "#c9a678"),
    ...cushions.map((corners) => solid(convex(corners).geometry, "#3c9a80")),
    ...holes,
  );
}

/** Every ball has spots, so that it is seen to slide, spin and roll. */
export function ballFigure(number: number): three.Mesh {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 64 });
  const context = canvas.getContext("2d");
  const hue = number === 0 ? color.white : hues[(number - 1) % 8];
  if (context) {
    context.fillStyle = number > 8 ? color.white : hue;
    context.fillRect(0, 0, 128, 64);
    context.fillStyle = hue;
    context.fillRect(0, 18, 128, 28);
    context.fillStyle = number === 0 ? color.red : color.white;
    for (const x of number === 0 ? [16, 48, 80, 112] : [32, 96]) {
      context.beginPath();
      context.arc(x, 32, number === 0 ? 5 : 8, 0, 2 * Math.PI);
      context.fill();
    }
  }
  const map = Object.assign(new three.CanvasTexture(canvas), { colorSpace: three.SRGBColorSpace });
  const ball = new three.Mesh(new three.SphereGeometry(radius, 20, 12), new three.MeshLambertMaterial({ map }));
  return Object.assign(ball, { castShadow: true });
}
