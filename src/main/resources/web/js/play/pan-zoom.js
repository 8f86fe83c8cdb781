// Moves and scales the map by dragging, the wheel, a pinch or the keyboard.

const SCALE = { least: 0.1, most: 2.5, step: 1.3 };
const DRAG_STARTS_PX = 6;
const WHEEL_PX_PER_DOUBLING = 400;
const KEY_STEP_PX = 50;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class PanZoom {
  #frame;
  #content;
  #view = { x: 0, y: 0, scale: 1 };
  #pointers = new Map();

  /** `content` is an SVG group whose origin is the middle of `frame`. */
  constructor(frame, content) {
    this.#frame = frame;
    this.#content = content;
    frame.addEventListener("pointerdown", (event) => this.#pointers.set(event.pointerId, event));
    frame.addEventListener("pointermove", (event) => this.#pointerMoved(event));
    for (const end of ["pointerup", "pointercancel"]) {
      window.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    frame.addEventListener("wheel", (event) => this.#wheelTurned(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  /** Puts a point of the content in the middle. */
  centreOn({ x, y }, scale = this.#view.scale) {
    this.#set({ x: -x * scale, y: -y * scale, scale });
  }

  showAll() {
    const { x, y, width, height } = this.#content.getBBox();
    const { clientWidth, clientHeight } = this.#frame;
    const scale = Math.min(1, (0.85 * clientWidth) / width, (0.85 * clientHeight) / height);
    this.centreOn({ x: x + width / 2, y: y + height / 2 }, scale);
  }

  /** Zooms in for a positive number of steps, and out for a negative one. */
  step(steps) {
    this.#zoom(SCALE.step ** steps);
  }

  /** The point `about`, measured from the middle of the frame, stays where it is. */
  #zoom(factor, about = { x: 0, y: 0 }) {
    const { x, y, scale } = this.#view;
    const next = Math.max(SCALE.least, Math.min(scale * factor, SCALE.most));
    const moved = (offset, fixed) => fixed + ((offset - fixed) * next) / scale;
    this.#set({ x: moved(x, about.x), y: moved(y, about.y), scale: next });
  }

  #pan(across, down) {
    this.#set({ ...this.#view, x: this.#view.x + across, y: this.#view.y + down });
  }

  #set(view) {
    this.#view = view;
    this.#content.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
  }

  #pointerMoved(event) {
    const before = this.#pointers.get(event.pointerId);
    const isDragging = this.#frame.hasPointerCapture(event.pointerId);
    if (!before || (!isDragging && distance(before, event) < DRAG_STARTS_PX)) {
      return;
    }
    // Once the frame has the pointer, letting go is no click on a room.
    this.#frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      this.#zoom(
        distance(event, other) / Math.max(1, distance(before, other)),
        this.#fromMiddle(other),
      );
    } else {
      this.#pan(event.clientX - before.clientX, event.clientY - before.clientY);
    }
  }

  #wheelTurned(event) {
    event.preventDefault();
    this.#zoom(2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING), this.#fromMiddle(event));
  }

  #keyPressed(event) {
    if (event.key in ARROWS) {
      event.preventDefault();
      this.#pan(...ARROWS[event.key].map((sign) => sign * KEY_STEP_PX));
    }
  }

  #fromMiddle({ clientX, clientY }) {
    const { x, y, width, height } = this.#frame.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }
}

function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
