import { UserError } from '../words/userError.ts';
import { kernelBytes } from './kernelBytes.ts';

/** The functions of `assembly/kernel.ts`, which documents them. Positions count doubles. */
export interface Kernel {
  dot(x: number, y: number, stride: number): number;
  dots(x: number, columns: number, count: number, stride: number, out: number): void;
  lessOnRows(
    rows: number,
    rowCount: number,
    first: number,
    second: number,
    count: number,
    step: number,
    whole: number,
    out: number,
  ): void;
  residual(
    target: number,
    source: number,
    mask: number,
    basis: number,
    rank: number,
    stride: number,
    least: number,
  ): number;
  runSquares(values: number, count: number, width: number, out: number): number;
  product(
    left: number,
    leftCount: number,
    right: number,
    rightCount: number,
    stride: number,
    out: number,
    room: number,
  ): void;
  walk(steps: number, count: number, bySample: number, lanes: number, out: number): void;
  roughen(target: number, columns: number, count: number, stride: number): void;
  roughDot(x: number, y: number, stride: number): number;
  roughSix(x: number, list: number, stride: number): void;
  roughSizes(left: number, leftCount: number, right: number, rightCount: number, stride: number, out: number): void;
  transpose(sizes: number, rows: number, columns: number, out: number): void;
  nextAtLeast(sizes: number, from: number, count: number, least: number): number;
  nextAtItsBar(sizes: number, from: number, count: number, bars: number): number;
  countAtLeast(sizes: number, count: number, least: number): number;
}

/** A run of doubles in kernel memory: `at` for the kernel, `values` for TypeScript. */
export interface Block {
  at: number;
  values: Float64Array;
}

const PAGE_DOUBLES = 8192;
const MAX_PAGES = 65536;
export const MOST_BYTES = 8 * PAGE_DOUBLES * MAX_PAGES;
const SCRATCH_DOUBLES = 128 * PAGE_DOUBLES;
/** The left columns of a product that are taken at once: whole dozens, and few enough to stay in the cache. */
const LEFT_AT_ONCE = 96;
const kernelModule = new WebAssembly.Module(kernelBytes);

export function paddedLength(count: number): number {
  return Math.ceil(count / 8) * 8;
}

/** Memory that every thread can read, for the matrices of one analysis. */
export function createSharedMemory(): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
}

/** A typed array that is passed to other threads without being copied. */
export function shared<T>(Type: { new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number }, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

/** One thread's access to shared memory: the kernel, and scratch space that no other thread touches. */
export class Workspace {
  readonly kernel: Kernel;
  readonly memory: WebAssembly.Memory;
  private readonly scratchAreas: Block[] = [];
  private area = 0;
  private used = 0;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    this.kernel = new WebAssembly.Instance(kernelModule, { env: { memory } }).exports as unknown as Kernel;
  }

  view(at: number, length: number): Float64Array {
    return new Float64Array(this.memory.buffer, at * 8, length);
  }

  /** Zeros that last as long as the memory. Growing is atomic, so threads never receive the same pages. */
  permanent(length: number): Block {
    try {
      const at = this.memory.grow(Math.ceil(length / PAGE_DOUBLES)) * PAGE_DOUBLES;
      return { at, values: this.view(at, length) };
    } catch {
      throw new UserError('These data need more than the 4 GB that one analysis can use. Use fewer markers or traits.');
    }
  }

  /** Zeros that last until the enclosing `withScratch` returns. What will be wholly overwritten need not be `zeroed`. */
  scratch(length: number, { zeroed = true } = {}): Block {
    for (; ; this.area++, this.used = 0) {
      this.scratchAreas[this.area] ??= this.permanent(Math.max(paddedLength(length), SCRATCH_DOUBLES));
      const { at, values } = this.scratchAreas[this.area];
      const start = this.used;
      if (start + length > values.length) continue;
      this.used += paddedLength(length);
      const own = values.subarray(start, start + length);
      return { at: at + start, values: zeroed ? own.fill(0) : own };
    }
  }

  withScratch<T>(work: () => T): T {
    const { area, used } = this;
    try {
      return work();
    } finally {
      this.area = area;
      this.used = used;
    }
  }

  /** out[i * rightCount + j] = left column i . right column j, where `left` and `right` list column positions. */
  product(left: number, leftCount: number, right: number, rightCount: number, stride: number, out: number): void {
    this.withScratch(() => {
      const room = this.scratch(Math.min(LEFT_AT_ONCE, leftCount + 11) * stride, { zeroed: false }).at;
      for (let first = 0; first < leftCount; first += LEFT_AT_ONCE) {
        const count = Math.min(LEFT_AT_ONCE, leftCount - first);
        this.kernel.product(left + first, count, right, rightCount, stride, out + first * rightCount, room);
      }
    });
  }

  /** The same with adjacent columns on the right. The kernel works in dozens, so a few on the left go one by one. */
  productWithMatrix(left: ArrayLike<number>, matrix: number, count: number, stride: number, out: number): void {
    if (left.length > 4)
      this.product(
        this.columnList(0, 1, left),
        left.length,
        this.adjacentList(matrix, stride, count),
        count,
        stride,
        out,
      );
    else for (let i = 0; i < left.length; i++) this.kernel.dots(left[i], matrix, count, stride, out + i * count);
  }

  /** Lists where all the columns of a matrix start. */
  adjacentList(matrix: number, stride: number, count: number): number {
    const list = this.scratch(count, { zeroed: false });
    for (let i = 0; i < count; i++) list.values[i] = matrix + i * stride;
    return list.at;
  }

  /** Lists where the chosen columns of a matrix start, as `product` takes them. */
  columnList(matrix: number, stride: number, columns: ArrayLike<number>): number {
    const list = this.scratch(columns.length);
    for (let i = 0; i < columns.length; i++) list.values[i] = matrix + columns[i] * stride;
    return list.at;
  }
}
