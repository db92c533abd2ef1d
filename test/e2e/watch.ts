// Two witnesses of network use: Chromium's own log, and on Linux each connection or datagram of any process of the app.
import { chmodSync, readFileSync } from 'node:fs';
import type { Folder } from '../support/files.ts';
import { App, executable } from './app.ts';

export async function launchWatched(folder: Folder, packaged: boolean) {
  const [netLog, trace] = [folder.at('net.json'), folder.at('calls.txt')];
  const traced = process.platform === 'linux';
  const strace = `strace -f -qq --seccomp-bpf -e trace=connect,sendto,sendmsg,sendmmsg -e signal=none -s 0 -o "${trace}"`;
  const wrapper = folder.write('traced.sh', `#!/bin/sh\nexec ${strace} "${executable(packaged)}" "$@"\n`);
  chmodSync(wrapper, 0o755);
  const app = await App.launch(folder.path, {
    packaged,
    open: [`--log-net-log=${netLog}`],
    through: traced ? wrapper : undefined,
  });
  return {
    app,
    /** Once the app has quit. Playwright's own connections come in, and so are none of these. */
    networkCalls: () => [
      ...(readFileSync(netLog, 'utf8').match(/"(url|host)":"(?!lodestone:|data:)[^"]+"/g) ?? []),
      ...((traced && readFileSync(trace, 'utf8').match(/.*AF_INET.*/g)) || []),
    ],
  };
}
