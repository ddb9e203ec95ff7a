import { dt, sizes } from "../workloads.js";

let Jolt, vector, position, quat;
const [still, moving] = [0, 1];

function newWorld(gravity = 0) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(still, moving);
  pairs.EnableCollision(moving, moving);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [still, moving]) trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mMaxBodies = 20_480;
  settings.mMaxBodyPairs = 65_536;
  settings.mMaxContactConstraints = 10_240;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const jolt = new Jolt.JoltInterface(settings);
  const system = jolt.GetPhysicsSystem();
  vector.Set(0, gravity, 0);
  system.SetGravity(vector);
  return { jolt, system, bodies: system.GetBodyInterface() };
}

// With sharp edges, as in the other engines.
function boxOf(size) {
  vector.Set(...size.map((side) => side / 2));
  return new Jolt.BoxShape(vector, 0);
}

function meshOf({ vertices, indices }) {
  const points = new Jolt.VertexList();
  for (let i = 0; i < vertices.length; i += 3) points.push_back(new Jolt.Float3(...vertices.subarray(i, i + 3)));
  const triangles = new Jolt.IndexedTriangleList();
  for (let i = 0; i < indices.length; i += 3)
    triangles.push_back(new Jolt.IndexedTriangle(...indices.subarray(i, i + 3), 0));
  return new Jolt.MeshShapeSettings(points, triangles, new Jolt.PhysicsMaterialList()).Create().Get();
}

function readPose({ positions, rotations }, i) {
  position.Set(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
  quat.Set(rotations[4 * i], rotations[4 * i + 1], rotations[4 * i + 2], rotations[4 * i + 3]);
}

function add(world, shape, motion, adjust) {
  const isStatic = motion === Jolt.EMotionType_Static;
  const settings = new Jolt.BodyCreationSettings(shape, position, quat, motion, isStatic ? still : moving);
  settings.mFriction = 0.5;
  adjust?.(settings);
  const body = world.bodies.CreateBody(settings);
  world.bodies.AddBody(body.GetID(), isStatic ? Jolt.EActivation_DontActivate : Jolt.EActivation_Activate);
  Jolt.destroy(settings);
  return body;
}

function addStatic(world, shape, at) {
  readPose({ positions: at, rotations: [0, 0, 0, 1] }, 0);
  add(world, shape, Jolt.EMotionType_Static);
}

function addBodies(world, input, motion, adjust) {
  const { radius, height } = sizes.capsule;
  const shapes = [
    new Jolt.SphereShape(sizes.radius),
    boxOf(sizes.box),
    new Jolt.CapsuleShape(height / 2 - radius, radius),
  ];
  const bodies = Array.from({ length: input.count }, (_, i) => {
    readPose(input, i);
    return add(world, shapes[i % 3], motion, adjust);
  });
  world.system.OptimizeBroadPhase();
  return bodies;
}

function rays(input) {
  const world = newWorld();
  if (input.mesh) addStatic(world, meshOf(input.mesh), [0, 0, 0]);
  else addBodies(world, input.bodies, Jolt.EMotionType_Static);
  const { count, origins, directions, maxDistance: reach } = input.rays;
  const query = world.system.GetNarrowPhaseQueryNoLock();
  const ray = new Jolt.RRayCast();
  const { mOrigin: origin, mDirection: direction } = ray;
  const settings = new Jolt.RayCastSettings();
  settings.mBackFaceModeTriangles = Jolt.EBackFaceMode_CollideWithBackFaces;
  const collector = new Jolt.CastRayClosestHitCollisionCollector();
  const hit = collector.mHit;
  const [trees, layers] = [new Jolt.BroadPhaseLayerFilter(), new Jolt.ObjectLayerFilter()];
  const [bodies, shapes] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
  return {
    cast(distances) {
      for (let i = 0; i < count; ++i) {
        origin.Set(origins[3 * i], origins[3 * i + 1], origins[3 * i + 2]);
        direction.Set(reach * directions[3 * i], reach * directions[3 * i + 1], reach * directions[3 * i + 2]);
        collector.Reset();
        query.CastRay(ray, settings, collector, trees, layers, bodies, shapes);
        distances[i] = collector.HadHit() ? reach * hit.get_mFraction() : Infinity;
      }
    },
  };
}

// Kinematic sensors, so that the solver has nothing to do.
function swarm(input) {
  const world = newWorld();
  const ids = addBodies(world, input.bodies, Jolt.EMotionType_Kinematic, (settings) => {
    settings.mIsSensor = true;
    settings.mAllowSleeping = false;
  }).map((body) => body.GetID());
  let entered = 0;
  const listener = new Jolt.ContactListenerJS();
  listener.OnContactValidate = () => Jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
  listener.OnContactAdded = () => void ++entered;
  listener.OnContactPersisted = listener.OnContactRemoved = () => undefined;
  world.system.SetContactListener(listener);
  const bodies = world.system.GetBodyInterfaceNoLock();
  return {
    step(frame) {
      for (let i = 0; i < ids.length; ++i) {
        readPose(frame, i);
        bodies.SetPositionAndRotation(ids[i], position, quat, Jolt.EActivation_DontActivate);
      }
      entered = 0;
      world.jolt.Step(dt, 1);
      return entered;
    },
    free: () => Jolt.destroy(world.jolt),
  };
}

function pile(input) {
  const world = newWorld(-9.81);
  for (const wall of input.walls) addStatic(world, boxOf(wall.size), wall.position);
  const bodies = addBodies(world, input.bodies, Jolt.EMotionType_Dynamic, (settings) => {
    settings.mAllowedDOFs =
      Jolt.EAllowedDOFs_TranslationX | Jolt.EAllowedDOFs_TranslationY | Jolt.EAllowedDOFs_TranslationZ;
    settings.mLinearDamping = 0;
    settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 1;
  });
  return {
    step(positions) {
      world.jolt.Step(dt, 1);
      for (let i = 0; i < bodies.length; ++i) {
        const at = bodies[i].GetPosition();
        positions[3 * i] = at.GetX();
        positions[3 * i + 1] = at.GetY();
        positions[3 * i + 2] = at.GetZ();
      }
    },
    free: () => Jolt.destroy(world.jolt),
  };
}

export async function load(name) {
  Jolt = await (await import(name)).default();
  vector = new Jolt.Vec3();
  position = new Jolt.RVec3();
  quat = new Jolt.Quat();
  return { rays, swarm, pile };
}
