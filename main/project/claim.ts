// One program at a time may change a project, and says so in a file beside it. SQLite's own locks last only for a
// transaction, and neither cross a sync tool nor tell who holds them.
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { isRunning } from '../processes.ts';

const claimant = z.object({
  program: z.enum(['window', 'command']),
  host: z.string().max(300),
  pid: z.int().positive(),
  project: z.string(),
  token: z.string(),
});
type Claimant = z.infer<typeof claimant>;
export type Program = Claimant['program'];

const RENEW_EVERY_MS = 60_000;
/** A crash on another computer shows only as a claim that is no longer renewed. */
const LAPSES_AFTER_MS = 5 * RENEW_EVERY_MS;
const RETRY_MS = 200;

export class Claim {
  private readonly path: string;
  private readonly own: Claimant;
  private renewing?: NodeJS.Timeout;

  constructor(project: string, program: Program) {
    this.path = `${project}-lock`;
    this.own = { program, host: hostname(), pid: process.pid, project, token: randomUUID() };
  }

  /** Returns where else the project is open, or null once it is claimed. Commands take turns. */
  async take(onWait: () => void = () => undefined): Promise<string | null> {
    for (let [unreadable, hasWaited] = [0, false]; ;) {
      if (this.create()) return null;
      const other = this.read();
      // One that cannot be read may be being written this moment.
      unreadable = other ? 0 : unreadable + 1;
      if (other ? this.hasLapsed(other) : unreadable > 2) {
        rmSync(this.path, { force: true });
        continue;
      }
      if (other && (other.program === 'window' || this.own.program === 'window')) return this.describe(other);
      if (other && !hasWaited) onWait();
      hasWaited ||= other !== undefined;
      await setTimeout(RETRY_MS);
    }
  }

  /** False where another program took it for lapsed, as it may while this computer sleeps. */
  isHeld(): boolean {
    return (this.read() ?? this.own).token === this.own.token;
  }

  release(): void {
    if (this.renewing && this.isHeld()) rmSync(this.path, { force: true });
    clearInterval(this.renewing);
    this.renewing = undefined;
  }

  private create(): boolean {
    try {
      writeFileSync(this.path, JSON.stringify(this.own), { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      // A full disk leaves an empty file.
      if (!this.read()) rmSync(this.path, { force: true });
      throw error;
    }
    this.renewing = setInterval(() => this.renew(), RENEW_EVERY_MS).unref();
    return true;
  }

  private renew(): void {
    try {
      if (this.isHeld()) utimesSync(this.path, new Date(), new Date());
    } catch {
      // The drive is away for the moment. The next write finds out whether the claim was lost.
    }
  }

  private read(): Claimant | undefined {
    try {
      return claimant.parse(JSON.parse(readFileSync(this.path, 'utf8')));
    } catch {
      return undefined;
    }
  }

  private hasLapsed({ host, pid, project }: Claimant): boolean {
    // A claim that names another path came along when a folder was copied.
    if (host === this.own.host && (project !== this.own.project || !isRunning(pid))) return true;
    return Date.now() - (statSync(this.path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > LAPSES_AFTER_MS;
  }

  private describe({ program, host }: Claimant): string {
    const computer = host === this.own.host ? 'this computer' : `the computer "${host}"`;
    return `${program === 'window' ? 'a Lodestone window' : 'a Lodestone command'} on ${computer}`;
  }
}
