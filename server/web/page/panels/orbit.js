// Turns drags, the wheel, pinches and keys on the picture into a camera that circles a point.

/** @import {Json} from '../service/api.js' */

const RADIANS_A_PIXEL = 0.008;
const KEY_PIXELS = 16;
const HIGHEST = 1.55; // Just short of straight down, where the heading is lost.

/** @type {Record<string, [number, number, number]>} Pixels right, pixels down, and the factor on the distance. */
const KEYS = {
  ArrowLeft: [-KEY_PIXELS, 0, 1],
  ArrowRight: [KEY_PIXELS, 0, 1],
  ArrowUp: [0, -KEY_PIXELS, 1],
  ArrowDown: [0, KEY_PIXELS, 1],
  '+': [0, 0, 0.9],
  '=': [0, 0, 0.9],
  '-': [0, 0, 1 / 0.9],
};

export class Orbit {
  /** @type {Json | undefined} The camera now, with its `position` and `look_at`. Without one, nothing moves. */
  camera;

  #moved;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();

  /**
   * @param {HTMLElement} surface
   * @param {(camera: Json) => void} moved
   */
  constructor(surface, moved) {
    this.#moved = moved;
    surface.onpointerdown = (event) => {
      if (event.target instanceof HTMLButtonElement || event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    };
    surface.onpointerup = surface.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    surface.onpointermove = (event) => this.#drag(event);
    surface.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        this.#move(0, 0, Math.exp(event.deltaY * (event.deltaMode ? 0.03 : 0.001)));
      },
      {passive: false},
    );
    surface.addEventListener('keydown', (event) => {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#move(...KEYS[event.key]);
    });
  }

  /** @param {PointerEvent} now */
  #drag(now) {
    const before = this.#pointers.get(now.pointerId);
    if (!before) return;
    this.#pointers.set(now.pointerId, now);
    const other = [...this.#pointers.values()].find((each) => each !== now);
    if (other) {
      const [was, is] = [before, now].map(({x, y}) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      this.#move(0, 0, was / is);
    } else {
      this.#move(now.x - before.x, now.y - before.y, 1);
    }
  }

  /**
   * @param {number} right
   * @param {number} down
   * @param {number} zoom
   */
  #move(right, down, zoom) {
    if (!this.camera?.position) return;
    const {name, position, look_at, fov, orthographic_size: size} = this.camera;
    /** @type {number[]} */
    const target = look_at;
    const [x, y, z] = target.map((centre, axis) => position[axis] - centre);
    const heading = Math.atan2(x, z) + right * RADIANS_A_PIXEL;
    const height = Math.max(-HIGHEST, Math.min(HIGHEST, Math.atan2(y, Math.hypot(x, z)) + down * RADIANS_A_PIXEL));
    const distance = Math.max(1e-3, Math.min(1e5, Math.hypot(x, y, z) * (size ? 1 : zoom)));
    const offset = [Math.cos(height) * Math.sin(heading), Math.sin(height), Math.cos(height) * Math.cos(heading)];
    this.#moved({
      name,
      position: target.map((centre, axis) => Number((centre + distance * offset[axis]).toPrecision(6))),
      look_at: target,
      fov, // A stage chooses its lens only for a camera that it places.
      ...(size && {orthographic_size: size * zoom}),
    });
  }
}
