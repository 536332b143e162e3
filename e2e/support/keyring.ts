import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

/** A real, unlocked keyring on a session bus of its own. Other systems always have one. */
export async function startKeyring(home) {
  if (process.platform !== 'linux') return { launch: {}, close() {} };
  const bus = spawn('dbus-daemon', ['--session', '--nofork', '--print-address'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { PATH: process.env.PATH, HOME: home },
  });
  const env = { DBUS_SESSION_BUS_ADDRESS: String(await once(bus.stdout, 'data')).trim() };
  const options = { env: { ...env, PATH: process.env.PATH, HOME: home } };
  const keyring = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
    ...options,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  keyring.stdin.end('test password');
  const ask = [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.DBus',
    '/',
    'org.freedesktop.DBus.NameHasOwner',
    'string:org.freedesktop.secrets',
  ];
  return {
    isReady: () => execFileSync('dbus-send', ask, options).includes('true'),
    launch: { env, args: ['--password-store=gnome-libsecret'] },
    close: () => [keyring, bus].forEach((child) => child.kill()),
  };
}
