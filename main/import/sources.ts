// Files on disk, and those inside zip archives, as the engine's readers take them.
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { checkBytes, checkLimit, LARGEST_STREAM_BYTES, MOST_ARCHIVE_ENTRIES } from '../../engine/formats/limits.ts';
import type { Source } from '../../engine/formats/source.ts';
import { UserError } from '../../engine/words/userError.ts';

const CHUNK_BYTES = 2 ** 20;

function damaged(file: string, what: string): UserError {
  return new UserError({
    file,
    message: `This ${what} is damaged or incomplete.`,
    remedy: 'Copy or download it again.',
  });
}

function unreadable(path: string): UserError {
  const message = 'There is no such file, or it cannot be read.';
  return new UserError({ file: path, message, remedy: 'Check its name and folder.' });
}

/** Undoes gzip, if the first bytes say so. */
async function* unpacked(file: string, raw: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    const first = await raw.next();
    if (first.done) return;
    async function* all(): AsyncGenerator<Uint8Array> {
      yield first.value;
      yield* raw;
    }
    if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) yield* all();
    else yield* pipeline(Readable.from(all()), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } catch (error) {
    throw error instanceof UserError ? error : damaged(file, 'gzip file');
  } finally {
    await raw.return(undefined);
  }
}

/** A control file may come from anyone, so it reaches only into its own folder. */
function staysBelow(path: string): boolean {
  return !isAbsolute(path) && !/^[a-z]:|(^|[/\\])\.\.([/\\]|$)|\0/i.test(path);
}

/** Opens files, and closes their archives afterwards. */
export class Sources {
  private readonly archives: ZipFile[] = [];

  /** `report` is told which share of the file is done. */
  async open(path: string, report: Source['report'] = () => undefined): Promise<Source> {
    const file = basename(path);
    const facts = await stat(path).catch(() => undefined);
    if (!facts?.isFile()) throw unreadable(path);
    const { size } = facts;
    async function* raw(progress?: Source['report']): AsyncGenerator<Uint8Array> {
      const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES });
      try {
        for await (const chunk of stream as AsyncIterable<Buffer>) {
          progress?.(stream.bytesRead / size);
          yield chunk;
        }
      } catch {
        throw unreadable(path);
      }
    }
    return {
      file,
      key: await realpath(path),
      size,
      report,
      chunks: (progress) => unpacked(file, raw(progress)),
      beside: async (other) =>
        staysBelow(other) ? this.open(join(dirname(path), other), report).catch(() => undefined) : undefined,
      entries: () => this.entriesOf(path, report),
    };
  }

  close(): void {
    for (const archive of this.archives.splice(0)) archive.close();
  }

  private async entriesOf(path: string, report: Source['report']): Promise<Map<string, Source>> {
    const file = basename(path);
    const { openPromise } = await import('yauzl');
    const sources = new Map<string, Source>();
    try {
      const archive = await openPromise(path, { autoClose: false });
      this.archives.push(archive);
      checkLimit(file, archive.entryCount, MOST_ARCHIVE_ENTRIES, 'files');
      let size = 0;
      for await (const entry of archive.eachEntry()) {
        checkBytes(file, (size += entry.uncompressedSize), LARGEST_STREAM_BYTES);
        if (entry.isEncrypted())
          throw new UserError({ file, message: 'This archive has a password.', remedy: 'Unpack it first.' });
        const { fileName } = entry;
        if (fileName.endsWith('/')) continue;
        // The parts of a workbook mean nothing to its user.
        const name = fileName.startsWith('xl/') ? file : posix.basename(fileName);
        sources.set(fileName, {
          file: name,
          key: `${path}\0${fileName}`,
          size: entry.uncompressedSize,
          report,
          chunks: (progress) => unpacked(name, checkedEntry(file, archive, entry, progress)),
          beside: (other) => Promise.resolve(sources.get(posix.join(posix.dirname(fileName), other))),
          entries: () => Promise.resolve(undefined),
        });
      }
    } catch (error) {
      throw error instanceof UserError ? error : damaged(file, 'archive or workbook');
    }
    return sources;
  }
}

/** yauzl checks sizes but not checksums, and a flipped bit can be another genotype. */
async function* checkedEntry(
  file: string,
  archive: ZipFile,
  entry: Entry,
  progress?: Source['report'],
): AsyncGenerator<Uint8Array> {
  let [checksum, read] = [0, 0];
  try {
    for await (const chunk of (await archive.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      progress?.((read += chunk.length) / entry.uncompressedSize);
      yield chunk;
    }
  } catch {
    checksum = -1;
  }
  if (checksum !== entry.crc32) throw damaged(file, 'archive or workbook');
}
