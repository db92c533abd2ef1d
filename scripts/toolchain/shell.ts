import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');

export interface RunOptions {
  /** Set-up steps print to standard error, so that a command's own output can be piped. */
  setUp?: boolean;
  env?: Record<string, string>;
}

/** Runs a program in the checkout, and throws if it fails. */
export function run([program, ...args]: string[], { setUp = false, env }: RunOptions = {}): void {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: setUp ? ['ignore', 2, 2] : 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`Failed: ${[program, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
}

export function succeeds([program, ...args]: string[]): boolean {
  return spawnSync(program, args, { cwd: root, stdio: 'ignore' }).status === 0;
}

/** The command for a package's own program. Naming its script avoids a shell, which Windows needs for `.bin`. */
export function tool(packageName: string, program: string = packageName): string[] {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : bin[program])];
}
