import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { range } from '../numerics/lists.ts';
import { checkLimit, LARGEST_STREAM_BYTES, LONGEST_LINE } from './limits.ts';
import { limitedChunks, type Source } from './source.ts';

const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'];
/** Small enough that the cells split from a piece die young, which costs the garbage collector nothing. */
const PIECE_BYTES = 2 ** 16;
/** Larger than any block that the C library keeps for itself once freed. */
const PART_BYTES = 40 * 2 ** 20;

/** The whole file is examined, because its only accent may be on the last line. */
function encodingOf(bytes: Uint8Array): string {
  return chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 }).encoding ?? 'utf-8';
}

export function decodeText(bytes: Uint8Array): string {
  return iconv.decode(bytes, encodingOf(bytes));
}

/** Turns bytes, cut anywhere, into runs of whole lines joined by \n. */
class LineJoiner {
  private readonly decoder: ReturnType<typeof iconv.getDecoder>;
  private readonly file: string;
  private rest = '';

  constructor(file: string, encoding: string) {
    this.file = file;
    this.decoder = iconv.getDecoder(encoding);
  }

  add(bytes: Uint8Array): string[] {
    const text = this.decoder.write(bytes);
    // A \r at the very end may be the first half of \r\n, so it waits.
    const end = Math.max(text.lastIndexOf('\n'), text.trimEnd().lastIndexOf('\r')) + 1;
    const whole = end > 0 ? [LineJoiner.tidy(this.rest + text.slice(0, end)).slice(0, -1)] : [];
    this.rest = (end > 0 ? '' : this.rest) + text.slice(end);
    checkLimit(this.file, this.rest.length, LONGEST_LINE, 'characters on one line');
    return whole;
  }

  end(): string[] {
    return [LineJoiner.tidy(this.rest + (this.decoder.end() ?? ''))];
  }

  private static tidy(text: string): string {
    return text.includes('\r') ? text.replace(/\r\r?\n|\r/g, '\n') : text;
  }
}

/** A text in runs of whole lines, so that no string need hold all of it. */
export function textPieces(file: string, bytes: Uint8Array, report?: Source['report']): Generator<string> {
  const joiner = new LineJoiner(file, encodingOf(bytes));
  const { length } = bytes;
  // Copies, each of which gives its memory back once it is read, and not at some later collection.
  const parts = range(0, Math.ceil(length / PART_BYTES)).map(
    (i) => new Uint8Array(bytes.subarray(i * PART_BYTES, (i + 1) * PART_BYTES)),
  );
  return (function* () {
    for (const [i, part] of parts.entries()) {
      for (let start = 0; start < part.length; start += PIECE_BYTES) {
        report?.((i * PART_BYTES + start) / length);
        yield* joiner.add(part.subarray(start, start + PIECE_BYTES));
      }
      part.buffer.transfer(0);
    }
    yield* joiner.end();
  })();
}

/** Visits each line that is not blank, for formats that are UTF-8 by definition and may be too large to hold. */
export async function eachLine(
  source: Source,
  visit: (line: string, number: number, ended: boolean) => void,
): Promise<void> {
  const joiner = new LineJoiner(source.file, 'utf-8');
  let number = 0;
  const visitAll = (pieces: string[], ended: boolean): void => {
    for (const line of pieces.flatMap((piece) => piece.split('\n'))) {
      number++;
      if (/\S/.test(line)) visit(line, number, ended);
    }
  };
  for await (const chunk of limitedChunks(source, LARGEST_STREAM_BYTES, source.report))
    visitAll(joiner.add(chunk), true);
  visitAll(joiner.end(), false);
}

/** A copy of part of a line. A mere slice would keep the whole line in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
