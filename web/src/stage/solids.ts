import * as three from "three";
import { color } from "../ui/theme.ts";

/** A matt solid with its creases drawn. One that is see-through casts no shadow. */
export function solid(geometry: three.BufferGeometry, hue: string, opacity = 1): three.Mesh {
  const transparent = opacity < 1;
  const material = new three.MeshLambertMaterial({
    color: hue,
    opacity,
    transparent,
    depthWrite: !transparent,
    side: transparent ? three.FrontSide : three.DoubleSide,
    // The faces give way to their own edges.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  const mesh = new three.Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = !transparent;
  const creases = new three.EdgesGeometry(geometry, 28);
  return mesh.add(new three.LineSegments(creases, transparent ? ink(hue, 0.9) : ink(color.ink, 0.3)));
}

export function ink(hue: string, opacity = 1): three.LineBasicMaterial {
  return new three.LineBasicMaterial({ color: hue, opacity, transparent: true });
}

/** A floor at y = 0 that shows only its grid and the shadows on it. */
export function floor(size: number, cells: number): three.Object3D {
  const shadows = new three.Mesh(
    new three.PlaneGeometry(size, size).rotateX(-Math.PI / 2),
    new three.ShadowMaterial({ color: color.ink, opacity: 0.13, depthWrite: false }),
  );
  shadows.receiveShadow = true;
  const grid = new three.GridHelper(size, cells, 0xe7e6e1, 0xe7e6e1);
  shadows.renderOrder = -1; // behind whatever else is see-through
  return new three.Group().add(grid, shadows);
}

/** Turns an object's y axis to `direction`. */
export function pointAlong(object: three.Object3D, direction: three.Vector3Like): three.Object3D {
  object.quaternion.setFromUnitVectors(three.Object3D.DEFAULT_UP, new three.Vector3().copy(direction).normalize());
  return object;
}

/** A line with a thickness, which WebGL's own lines lack. */
export function rod(from: three.Vector3Like, to: three.Vector3Like, radius: number, hue: string): three.Mesh {
  const along = new three.Vector3().subVectors(to, from);
  const geometry = new three.CylinderGeometry(radius, radius, along.length(), 6).translate(0, along.length() / 2, 0);
  const mesh = new three.Mesh(geometry, new three.MeshBasicMaterial({ color: hue }));
  pointAlong(mesh, along).position.copy(from);
  return mesh;
}

export function bead(center: three.Vector3Like, radius: number, hue: string): three.Mesh {
  const mesh = new three.Mesh(new three.SphereGeometry(radius, 12, 8), new three.MeshBasicMaterial({ color: hue }));
  mesh.position.copy(center);
  return mesh;
}

/** Takes objects out of the scene, and frees what they hold on the graphics card. */
export function discard(...objects: three.Object3D[]): void {
  for (const object of objects)
    object.removeFromParent().traverse((part) => {
      const { geometry, material } = part as Partial<three.Mesh<three.BufferGeometry, three.Material>>;
      geometry?.dispose();
      material?.dispose();
    });
}
