import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { checkLimit, LARGEST_STREAM_BYTES, LONGEST_LINE } from './limits.ts';
import { limitedChunks, type Source } from './source.ts';

const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'];
/** Small enough that the cells split from a piece die young, which costs the garbage collector nothing. */
const PIECE_BYTES = 2 ** 16;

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
export function* textPieces(file: string, bytes: Uint8Array, report?: Source['report']): Generator<string> {
  const joiner = new LineJoiner(file, encodingOf(bytes));
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    report?.(start / bytes.length);
    yield* joiner.add(bytes.subarray(start, start + PIECE_BYTES));
  }
  yield* joiner.end();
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
