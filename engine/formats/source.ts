import { checkBytes } from './limits.ts';

/** A file on disk or in an archive. */
export interface Source {
  /** Its name alone, since a project must hold no local paths. */
  file: string;
  /** Tells it from others of the same name. */
  key: string;
  /** As far as is known before reading: gzip does not tell. */
  size: number;
  /** Its content from the start, with gzip undone. `report` is told which share has been read. */
  chunks(report?: Source['report']): AsyncIterable<Uint8Array>;
  /** The file at this path from its own folder. */
  beside(path: string): Promise<Source | undefined>;
  /** What it holds, if it is a zip archive, by path. */
  entries(): Promise<Map<string, Source> | undefined>;
  /** Told which share of the work on it is done. */
  report: (fraction: number) => void;
}

export async function* limitedChunks(
  source: Source,
  mostBytes: number,
  report?: Source['report'],
): AsyncGenerator<Uint8Array> {
  checkBytes(source.file, source.size, mostBytes);
  let read = 0;
  for await (const chunk of source.chunks(report)) {
    checkBytes(source.file, (read += chunk.length), mostBytes);
    yield chunk;
  }
}

/** All of its bytes, or those up to the end of the chunk that makes `enough`. */
export async function readBytes(
  source: Source,
  mostBytes: number,
  enough = Infinity,
): Promise<Uint8Array<ArrayBuffer>> {
  let [buffer, length] = [new ArrayBuffer(0), 0];
  for await (const chunk of limitedChunks(source, mostBytes)) {
    const needed = length + chunk.length;
    if (needed > buffer.byteLength)
      buffer = buffer.transfer(Math.max(needed, 2 * length, Math.min(enough, source.size)));
    new Uint8Array(buffer).set(chunk, length);
    if ((length = needed) >= enough) break;
  }
  return new Uint8Array(buffer, 0, length);
}
