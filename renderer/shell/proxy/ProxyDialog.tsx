import { type KeyboardEvent, type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react';
import type { ProxyQuestion } from '#shared/network/proxy';
import { Labelled } from '../../ui/forms/Labelled';
import { SecretStorage } from '../../screens/settings/NoKeyring';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { Body, Footer, ModalFrame, Spacer } from '../../ui/Modal';

const TITLE = 'Sign in to your proxy';

export default function ProxyDialog({ question }: { question: ProxyQuestion }): ReactNode {
  const { address, refusedName } = question;
  const [name, setName] = useState(refusedName ?? '');
  const [password, setPassword] = useState('');
  const passwordField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (refusedName) passwordField.current?.focus();
  }, [refusedName]);

  const cancel = (): void => act('proxy.answer', { address, login: null });
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    act('proxy.answer', { address, login: { name: name.trim(), password } });
  };
  // No key may reach the screen beneath, where Esc would close a form or deny a tool call.
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key !== 'Escape') return;
    event.preventDefault();
    cancel();
  };
  return (
    <div onKeyDown={onKeyDown} className="*:w-md">
      <ModalFrame label={TITLE}>
        <h2 className="px-5 pt-4 text-[1.0625rem] font-semibold">{TITLE}</h2>
        <form onSubmit={onSubmit} className="flex min-h-0 flex-col">
          <Body>
            <p className="text-muted wrap-anywhere">
              Your network's proxy, {address.split('://')[1]}, asks for a name and password. They go only to
              that proxy.
            </p>
            <Labelled label="Name">
              {(control) => (
                <input
                  {...control}
                  spellCheck={false}
                  value={name}
                  onChange={({ target }) => setName(target.value)}
                  className="control"
                />
              )}
            </Labelled>
            <Labelled
              label="Password"
              error={refusedName && 'The proxy did not accept that name and password.'}
            >
              {(control) => (
                <input
                  {...control}
                  ref={passwordField}
                  type="password"
                  autoComplete="off"
                  value={password}
                  onChange={({ target }) => setPassword(target.value)}
                  className="control"
                />
              )}
            </Labelled>
            <SecretStorage what="the password" />
          </Body>
          <Footer>
            <Button onClick={cancel}>Cancel</Button>
            <Spacer />
            <Button type="submit" look="primary" disabled={name.trim() === ''}>
              Sign in
            </Button>
          </Footer>
        </form>
      </ModalFrame>
    </div>
  );
}
