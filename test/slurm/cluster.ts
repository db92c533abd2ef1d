// A real Slurm of one node, on loopback, in a folder of its own. Its daemons need root.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { expect, onTestFinished } from 'vitest';
import { Folder } from '../support/files.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Returns a way to run Slurm's commands on it. */
export async function startSlurm() {
  const folder = new Folder();
  const host = hostname().split('.')[0];
  for (const name of ['state', 'spool']) mkdirSync(folder.at(name));
  writeFileSync(folder.at('munge.key'), randomBytes(128), { mode: 0o600 });
  const settings = {
    ClusterName: 'test',
    SlurmctldHost: `${host}(127.0.0.1)`,
    SlurmctldPort: await freePort(),
    SlurmdPort: await freePort(),
    CommunicationParameters: 'NoCtldInAddrAny,NoInAddrAny',
    AuthInfo: `socket=${folder.at('munge.socket')}`,
    SlurmUser: 'root',
    ProctrackType: 'proctrack/linuxproc',
    TaskPlugin: 'task/none',
    MpiDefault: 'none',
    MailProg: '/bin/true',
    SelectType: 'select/cons_tres',
    SelectTypeParameters: 'CR_CPU',
    SlurmdParameters: 'config_overrides',
    StateSaveLocation: folder.at('state'),
    SlurmdSpoolDir: folder.at('spool'),
    SlurmctldPidFile: folder.at('slurmctld.pid'),
    SlurmdPidFile: folder.at('slurmd.pid'),
    NodeName: `${host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000`,
    PartitionName: `all Nodes=${host} Default=YES`,
  };
  const SLURM_CONF = folder.write(
    'slurm.conf',
    Object.entries(settings)
      .map((setting) => `${setting.join('=')}\n`)
      .join(''),
  );
  const env = { ...process.env, SLURM_CONF };
  const files = ['key-file=munge.key', 'socket=munge.socket', 'pid-file=munge.pid', 'seed-file=munge.seed'].map(
    (flag) => `--${flag.replace(/=(.*)/, (_, name) => `=${folder.at(name)}`)}`,
  );
  const daemons = [];
  onTestFinished(async () => {
    for (const daemon of daemons.reverse()) if (daemon.kill('SIGKILL')) await once(daemon, 'exit');
    folder.remove();
  });
  const start = (command, ...args) => daemons.push(spawn(command, args, { env, stdio: 'ignore' }));
  const slurm = (command, ...args) => execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe' });
  start('munged', '--foreground', '--force', ...files);
  await expect
    .poll(() => slurm('munge', '--no-input', '--socket', folder.at('munge.socket')), { timeout: 20_000 })
    .toContain('MUNGE');
  start('slurmctld', '-D');
  start('slurmd', '-D');
  await expect
    .poll(() => slurm('sinfo', '--noheader', '--format=%T').trim(), { timeout: 60_000, interval: 500 })
    .toBe('idle');
  return slurm;
}
