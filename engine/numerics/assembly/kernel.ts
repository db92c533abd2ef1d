// The matrix kernel, in AssemblyScript. It owns no memory: every argument is a position in the caller's, counted in
// doubles. A column is `stride` doubles long, zero-padded to a multiple of 8.

function pair(column: usize, byte: usize): v128 {
  return v128.load((column << 3) + byte);
}

function total(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** The dot product of two columns. Four running sums hide the latency of the multiply-add. */
export function dot(x: usize, y: usize, stride: usize): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let p = x << 3, q = y << 3, end = (x + stride) << 3; p < end; p += 64, q += 64) {
    s0 = f64x2.relaxed_madd(v128.load(p), v128.load(q), s0);
    s1 = f64x2.relaxed_madd(v128.load(p, 16), v128.load(q, 16), s1);
    s2 = f64x2.relaxed_madd(v128.load(p, 32), v128.load(q, 32), s2);
    s3 = f64x2.relaxed_madd(v128.load(p, 48), v128.load(q, 48), s3);
  }
  return total(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
}

/** out[j] = x . column j, for adjacent columns. Four at a time share each load of x; past the end, the last repeats. */
export function dots(x: usize, columns: usize, count: usize, stride: usize, out: usize): void {
  const bytes = stride << 3;
  for (let j: usize = 0; j < count; j += 4) {
    const j1 = min(j + 1, count - 1);
    const j2 = min(j + 2, count - 1);
    const j3 = min(j + 3, count - 1);
    const y0 = (columns + j * stride) << 3;
    const y1 = (columns + j1 * stride) << 3;
    const y2 = (columns + j2 * stride) << 3;
    const y3 = (columns + j3 * stride) << 3;
    let s0 = f64x2.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    for (let byte: usize = 0; byte < bytes; byte += 16) {
      const a = pair(x, byte);
      const b0 = v128.load(y0 + byte);
      const b1 = v128.load(y1 + byte);
      const b2 = v128.load(y2 + byte);
      const b3 = v128.load(y3 + byte);
      s0 = f64x2.relaxed_madd(a, b0, s0);
      s1 = f64x2.relaxed_madd(a, b1, s1);
      s2 = f64x2.relaxed_madd(a, b2, s2);
      s3 = f64x2.relaxed_madd(a, b3, s3);
    }
    store<f64>((out + j) << 3, total(s0));
    store<f64>((out + j1) << 3, total(s1));
    store<f64>((out + j2) << 3, total(s2));
    store<f64>((out + j3) << 3, total(s3));
  }
}

/**
 * out[j] = `whole` less the product of two columns on some rows, which are listed as 32-bit integers. The columns are
 * those at `first` and `second`, moved on by j steps.
 */
export function lessOnRows(
  rows: usize,
  rowCount: usize,
  first: usize,
  second: usize,
  count: usize,
  step: usize,
  whole: f64,
  out: usize,
): void {
  const apart = (second - first) << 3;
  for (let j: usize = 0; j < count; j += 2) {
    const next = min(j + 1, count - 1);
    const x = (first + j * step) << 3;
    const y = (first + next * step) << 3;
    let sum = f64x2.splat(0);
    for (let row = rows << 3, end = row + (rowCount << 2); row < end; row += 4) {
      const byte = load<u32>(row) << 3;
      const own = v128.load64_lane(y + byte, v128.load64_zero(x + byte), 1);
      const other = apart ? v128.load64_lane(y + apart + byte, v128.load64_zero(x + apart + byte), 1) : own;
      sum = f64x2.relaxed_madd(own, other, sum);
    }
    store<f64>((out + j) << 3, whole - f64x2.extract_lane(sum, 0));
    store<f64>((out + next) << 3, whole - f64x2.extract_lane(sum, 1));
  }
}

function blend(masking: bool, x: v128, y: v128, weight: v128): v128 {
  return masking ? f64x2.mul(x, y) : f64x2.relaxed_madd(weight, y, x);
}

/** Writes x times y, or x + weight y. Returns the product of what it wrote with `next`, which saves a pass. */
function rewrite(masking: bool, target: usize, x: usize, y: usize, weight: f64, next: usize, stride: usize): f64 {
  const w = f64x2.splat(weight);
  let s0 = f64x2.splat(0),
    s1 = s0,
    s2 = s0,
    s3 = s0;
  for (let byte: usize = 0; byte < stride << 3; byte += 64) {
    const p = (x << 3) + byte,
      q = (y << 3) + byte;
    const to = (target << 3) + byte,
      z = (next << 3) + byte;
    const v0 = blend(masking, v128.load(p), v128.load(q), w);
    v128.store(to, v0);
    s0 = f64x2.relaxed_madd(v0, v128.load(z), s0);
    const v1 = blend(masking, v128.load(p, 16), v128.load(q, 16), w);
    v128.store(to, v1, 16);
    s1 = f64x2.relaxed_madd(v1, v128.load(z, 16), s1);
    const v2 = blend(masking, v128.load(p, 32), v128.load(q, 32), w);
    v128.store(to, v2, 32);
    s2 = f64x2.relaxed_madd(v2, v128.load(z, 32), s2);
    const v3 = blend(masking, v128.load(p, 48), v128.load(q, 48), w);
    v128.store(to, v3, 48);
    s3 = f64x2.relaxed_madd(v3, v128.load(z, 48), s3);
  }
  return total(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
}

/**
 * Writes to `target` what is left of `source`, on the rows where `mask` is 1, once `rank` adjacent orthonormal columns
 * are projected out, scaled to length 1. Returns its squared length before scaling; at or below `least` the target is
 * zero and so is the result.
 */
export function residual(
  target: usize,
  source: usize,
  mask: usize,
  basis: usize,
  rank: usize,
  stride: usize,
  least: f64,
): f64 {
  let found = inline.always(rewrite(true, target, source, mask, 0, rank > 0 ? basis : target, stride));
  for (let k: usize = 0; k < rank; k++) {
    const column = basis + k * stride;
    found = inline.always(
      rewrite(false, target, target, column, -found, k + 1 < rank ? column + stride : target, stride),
    );
  }
  const squares = found;
  const scale = f64x2.splat(squares > least ? 1 / sqrt(squares) : 0);
  for (let p = target << 3, end = (target + stride) << 3; p < end; p += 32) {
    v128.store(p, f64x2.mul(v128.load(p), scale));
    v128.store(p, f64x2.mul(v128.load(p, 16), scale), 16);
  }
  return squares > least ? squares : 0;
}

/** The byte address of the i-th column of a list; past the end it repeats the last, so that edges need no own loop. */
function listed(list: usize, i: usize, count: usize): usize {
  return (<usize>load<f64>((list + min(i, count - 1)) << 3)) << 3;
}

function putLanes(byte: usize, rowBytes: usize, lane: usize, lanes: usize, two: v128): void {
  if (lane < lanes) v128.store64_lane(byte + lane * rowBytes, two, 0);
  if (lane + 1 < lanes) v128.store64_lane(byte + (lane + 1) * rowBytes, two, 1);
}

function putDozen(
  byte: usize,
  rowBytes: usize,
  lanes: usize,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  e: v128,
  f: v128,
): void {
  putLanes(byte, rowBytes, 0, lanes, a);
  putLanes(byte, rowBytes, 2, lanes, b);
  putLanes(byte, rowBytes, 4, lanes, c);
  putLanes(byte, rowBytes, 6, lanes, d);
  putLanes(byte, rowBytes, 8, lanes, e);
  putLanes(byte, rowBytes, 10, lanes, f);
}

/** Copies listed columns into bands of 12, each held sample by sample. */
function packBands(list: usize, count: usize, bytes: usize, bands: usize): void {
  for (let i: usize = 0; i < ((count + 11) / 12) * 12; i += 2) {
    const x = listed(list, i, count);
    const y = listed(list, i + 1, count);
    for (
      let byte: usize = 0, to = bands + (i - (i % 12)) * bytes + ((i % 12) << 3);
      byte < bytes;
      byte += 16, to += 192
    ) {
      const a = v128.load(x + byte);
      const b = v128.load(y + byte);
      v128.store(to, f64x2.shuffle(a, b, 0, 2));
      v128.store(to, f64x2.shuffle(a, b, 1, 3), 96);
    }
  }
}

/**
 * out[i * rightCount + j] = left column i . right column j, where `left` and `right` list column positions. `room` must
 * hold the left columns, in whole dozens. Each cell is summed in the same order wherever it falls.
 */
export function product(
  left: usize,
  leftCount: usize,
  right: usize,
  rightCount: usize,
  stride: usize,
  out: usize,
  room: usize,
): void {
  const bytes = stride << 3;
  const rowBytes = rightCount << 3;
  packBands(left, leftCount, bytes, room << 3);
  for (let j: usize = 0; j < rightCount; j += 2) {
    const y = listed(right, j, rightCount);
    const z = listed(right, j + 1, rightCount);
    for (let i: usize = 0, x = room << 3; i < leftCount; i += 12) {
      // A 12 x 2 tile of sums, with its operands, just fits the 15 vector registers that V8 gives out.
      let s0 = f64x2.splat(0),
        s1 = s0,
        s2 = s0,
        s3 = s0,
        s4 = s0,
        s5 = s0;
      let t0 = s0,
        t1 = s0,
        t2 = s0,
        t3 = s0,
        t4 = s0,
        t5 = s0;
      for (let byte: usize = 0; byte < bytes; byte += 8, x += 96) {
        const b = v128.load64_splat(y + byte);
        const c = v128.load64_splat(z + byte);
        let a = v128.load(x);
        s0 = f64x2.relaxed_madd(a, b, s0);
        t0 = f64x2.relaxed_madd(a, c, t0);
        a = v128.load(x, 16);
        s1 = f64x2.relaxed_madd(a, b, s1);
        t1 = f64x2.relaxed_madd(a, c, t1);
        a = v128.load(x, 32);
        s2 = f64x2.relaxed_madd(a, b, s2);
        t2 = f64x2.relaxed_madd(a, c, t2);
        a = v128.load(x, 48);
        s3 = f64x2.relaxed_madd(a, b, s3);
        t3 = f64x2.relaxed_madd(a, c, t3);
        a = v128.load(x, 64);
        s4 = f64x2.relaxed_madd(a, b, s4);
        t4 = f64x2.relaxed_madd(a, c, t4);
        a = v128.load(x, 80);
        s5 = f64x2.relaxed_madd(a, b, s5);
        t5 = f64x2.relaxed_madd(a, c, t5);
      }
      const cell = (out + i * rightCount + j) << 3;
      inline.always(putDozen(cell, rowBytes, leftCount - i, s0, s1, s2, s3, s4, s5));
      if (j + 1 < rightCount) inline.always(putDozen(cell + 8, rowBytes, leftCount - i, t0, t1, t2, t3, t4, t5));
    }
  }
}

/**
 * The products of up to 16 columns, held sample by sample, with `count` markers. For each marker, `steps` holds its
 * number of changes and its scale, and then each change's sample and size. out[lane * count + marker] is a product.
 */
export function walk(steps: usize, count: usize, bySample: usize, lanes: usize, out: usize): void {
  let s0 = f64x2.splat(0),
    s1 = s0,
    s2 = s0,
    s3 = s0;
  let s4 = s0,
    s5 = s0,
    s6 = s0,
    s7 = s0;
  const rowBytes = count << 3;
  for (let step = steps << 3, cell = out << 3, last = cell + rowBytes; cell < last; cell += 8) {
    const scale = v128.load64_splat(step, 8);
    const end = step + ((load<u32>(step) + 1) << 4);
    for (step += 16; step < end; step += 16) {
      const values = (bySample << 3) + (load<u32>(step) << 7);
      const change = v128.load64_splat(step, 8);
      s0 = f64x2.relaxed_madd(change, v128.load(values), s0);
      s1 = f64x2.relaxed_madd(change, v128.load(values, 16), s1);
      s2 = f64x2.relaxed_madd(change, v128.load(values, 32), s2);
      s3 = f64x2.relaxed_madd(change, v128.load(values, 48), s3);
      s4 = f64x2.relaxed_madd(change, v128.load(values, 64), s4);
      s5 = f64x2.relaxed_madd(change, v128.load(values, 80), s5);
      s6 = f64x2.relaxed_madd(change, v128.load(values, 96), s6);
      s7 = f64x2.relaxed_madd(change, v128.load(values, 112), s7);
    }
    putLanes(cell, rowBytes, 0, lanes, f64x2.mul(s0, scale));
    putLanes(cell, rowBytes, 2, lanes, f64x2.mul(s1, scale));
    putLanes(cell, rowBytes, 4, lanes, f64x2.mul(s2, scale));
    putLanes(cell, rowBytes, 6, lanes, f64x2.mul(s3, scale));
    putLanes(cell, rowBytes, 8, lanes, f64x2.mul(s4, scale));
    putLanes(cell, rowBytes, 10, lanes, f64x2.mul(s5, scale));
    putLanes(cell, rowBytes, 12, lanes, f64x2.mul(s6, scale));
    putLanes(cell, rowBytes, 14, lanes, f64x2.mul(s7, scale));
  }
}

/** out[j] = the sum of the squares of the j-th run of `width` values. Returns the largest. */
export function runSquares(values: usize, count: usize, width: usize, out: usize): f64 {
  let largest = f64x2.splat(0);
  let j: usize = 0;
  for (; width === 1 && j + 2 <= count; j += 2) {
    const two = pair(values, j << 3);
    const squares = f64x2.mul(two, two);
    v128.store((out + j) << 3, squares);
    largest = f64x2.pmax(largest, squares);
  }
  for (; j < count; j++) {
    let sum: f64 = 0;
    for (let k: usize = 0; k < width; k++) {
      const value = load<f64>((values + j * width + k) << 3);
      sum += value * value;
    }
    store<f64>((out + j) << 3, sum);
    largest = f64x2.pmax(largest, f64x2.splat(sum));
  }
  return max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

// Rough columns hold a column of length 1 as 16-bit integers, in a quarter of the room. Their products are exact in
// integers, four times as quick, and within sqrt(stride) / ROUGH_SCALE of the true ones.
const ROUGH_SCALE: f64 = 32767;

/** Writes the rough forms of `count` adjacent columns. */
export function roughen(target: usize, columns: usize, count: usize, stride: usize): void {
  const scale = f64x2.splat(ROUGH_SCALE);
  for (let i: usize = 0; i < count * stride; i += 2) {
    const two = i32x4.trunc_sat_f64x2_s_zero(f64x2.nearest(f64x2.mul(pair(columns + i, 0), scale)));
    v128.store32_lane((target << 3) + (i << 1), i16x8.narrow_i32x4_s(two, two), 0);
  }
}

function multiplyAdd(a: v128, b: v128, sum: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

/** Each argument's four lanes added up, as the four lanes of the result. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(i32x4.shuffle(c, d, 0, 4, 1, 5), i32x4.shuffle(c, d, 2, 6, 3, 7));
  return i32x4.add(i32x4.shuffle(ab, cd, 0, 1, 4, 5), i32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

export function roughDot(x: usize, y: usize, stride: usize): f64 {
  let sum = i32x4.splat(0);
  for (let p = x << 3, q = y << 3, end = p + (stride << 1); p < end; p += 16, q += 16)
    sum = multiplyAdd(v128.load(p), v128.load(q), sum);
  sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
  return <f64>(i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1)) * (1 / (ROUGH_SCALE * ROUGH_SCALE));
}

function putTwo(at: usize, sums: v128): void {
  v128.store(at << 3, f64x2.mul(f64x2.convert_low_i32x4_s(sums), f64x2.splat(1 / (ROUGH_SCALE * ROUGH_SCALE))));
}

/** Replaces a list of six rough columns by their products with x. */
export function roughSix(x: usize, list: usize, stride: usize): void {
  const y0 = listed(list, 0, 6),
    y1 = listed(list, 1, 6),
    y2 = listed(list, 2, 6);
  const y3 = listed(list, 3, 6),
    y4 = listed(list, 4, 6),
    y5 = listed(list, 5, 6);
  let s0 = i32x4.splat(0),
    s1 = s0,
    s2 = s0;
  let s3 = s0,
    s4 = s0,
    s5 = s0;
  for (let byte: usize = 0; byte < 2 * stride; byte += 16) {
    const a = pair(x, byte);
    s0 = multiplyAdd(a, v128.load(y0 + byte), s0);
    s1 = multiplyAdd(a, v128.load(y1 + byte), s1);
    s2 = multiplyAdd(a, v128.load(y2 + byte), s2);
    s3 = multiplyAdd(a, v128.load(y3 + byte), s3);
    s4 = multiplyAdd(a, v128.load(y4 + byte), s4);
    s5 = multiplyAdd(a, v128.load(y5 + byte), s5);
  }
  const first = totals(s0, s1, s2, s3);
  putTwo(list, first);
  putTwo(list + 2, i32x4.shuffle(first, first, 2, 3, 2, 3));
  putTwo(list + 4, totals(s4, s5, s4, s5));
}

function putSizes(byte: usize, sums: v128): void {
  const scale = f32x4.splat(<f32>(1 / (ROUGH_SCALE * ROUGH_SCALE)));
  v128.store(byte, f32x4.mul(f32x4.convert_i32x4_s(i32x4.abs(sums)), scale));
}

/** Like `product`, for rough columns. It writes sizes without signs, as floats, in rows padded to a multiple of 4. */
export function roughSizes(
  left: usize,
  leftCount: usize,
  right: usize,
  rightCount: usize,
  stride: usize,
  out: usize,
): void {
  const bytes = stride << 1;
  const width = (rightCount + 3) & ~3;
  for (let j: usize = 0; j < rightCount; j += 4) {
    const y0 = listed(right, j, rightCount);
    const y1 = listed(right, j + 1, rightCount);
    const y2 = listed(right, j + 2, rightCount);
    const y3 = listed(right, j + 3, rightCount);
    for (let i: usize = 0; i < leftCount; i += 2) {
      const x0 = listed(left, i, leftCount);
      const x1 = listed(left, i + 1, leftCount);
      let s00 = i32x4.splat(0),
        s01 = s00,
        s02 = s00,
        s03 = s00;
      let s10 = s00,
        s11 = s00,
        s12 = s00,
        s13 = s00;
      for (let byte: usize = 0; byte < bytes; byte += 16) {
        const a0 = v128.load(x0 + byte);
        const a1 = v128.load(x1 + byte);
        let b = v128.load(y0 + byte);
        s00 = multiplyAdd(a0, b, s00);
        s10 = multiplyAdd(a1, b, s10);
        b = v128.load(y1 + byte);
        s01 = multiplyAdd(a0, b, s01);
        s11 = multiplyAdd(a1, b, s11);
        b = v128.load(y2 + byte);
        s02 = multiplyAdd(a0, b, s02);
        s12 = multiplyAdd(a1, b, s12);
        b = v128.load(y3 + byte);
        s03 = multiplyAdd(a0, b, s03);
        s13 = multiplyAdd(a1, b, s13);
      }
      const cell = (out << 3) + ((i * width + j) << 2);
      putSizes(cell, totals(s00, s01, s02, s03));
      if (i + 1 < leftCount) putSizes(cell + (width << 2), totals(s10, s11, s12, s13));
    }
  }
}

/** Turns a table of floats, whose rows and columns are both padded to a multiple of 4. */
export function transpose(sizes: usize, rows: usize, columns: usize, out: usize): void {
  const across = ((columns + 3) & ~3) << 2;
  const down = ((rows + 3) & ~3) << 2;
  // A band of 16 rows fills whole cache lines of the result.
  for (let band: usize = 0; band < rows; band += 16) {
    for (let j: usize = 0; j < columns; j += 4) {
      for (let i = band; i < min(band + 16, rows); i += 4) {
        const from = (sizes << 3) + i * across + (j << 2);
        const a = v128.load(from),
          b = v128.load(from + across);
        const c = v128.load(from + 2 * across),
          d = v128.load(from + 3 * across);
        const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5),
          abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
        const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5),
          cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
        const to = (out << 3) + j * down + (i << 2);
        v128.store(to, f32x4.shuffle(abLow, cdLow, 0, 1, 4, 5));
        v128.store(to + down, f32x4.shuffle(abLow, cdLow, 2, 3, 6, 7));
        v128.store(to + 2 * down, f32x4.shuffle(abHigh, cdHigh, 0, 1, 4, 5));
        v128.store(to + 3 * down, f32x4.shuffle(abHigh, cdHigh, 2, 3, 6, 7));
      }
    }
  }
}

/** The first place from `from` on at which these floats reach `least`; or one at or past `count`, if none does. */
export function nextAtLeast(sizes: usize, from: usize, count: usize, least: f32): usize {
  const bar = f32x4.splat(least);
  for (let i = from; i < count; i += 4) {
    const reached = i32x4.bitmask(f32x4.ge(v128.load((sizes << 3) + (i << 2)), bar));
    if (reached) return i + ctz(reached);
  }
  return count;
}

/** The same, where each float has a bar of its own. */
export function nextAtItsBar(sizes: usize, from: usize, count: usize, bars: usize): usize {
  for (let i = from; i < count; i += 4) {
    const reached = i32x4.bitmask(f32x4.ge(pair(sizes, i << 2), pair(bars, i << 2)));
    if (reached) return i + ctz(reached);
  }
  return count;
}

/** How many of these floats reach `least`. */
export function countAtLeast(sizes: usize, count: usize, least: f32): i32 {
  const bar = f32x4.splat(least);
  let found = 0;
  for (let i: usize = 0; i < count; i += 4) {
    const reached = i32x4.bitmask(f32x4.ge(v128.load((sizes << 3) + (i << 2)), bar));
    found += popcnt(reached & ((1 << (<i32>min(count - i, 4))) - 1));
  }
  return found;
}
