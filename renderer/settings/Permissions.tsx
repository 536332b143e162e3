import { type ReactNode, type SubmitEvent, useState } from 'react';
import {
  MODE_WORDS,
  PERMISSION_MODES,
  type PermissionMode,
  RULE_LISTS,
  type RuleList,
} from '#shared/settings';
import { chooseMode } from '../dialogs/choose-mode';
import { Labelled } from '../forms/Labelled';
import { useApp } from '../state/app';
import { act } from '../state/bridge';
import { useSubmit } from '../state/requests';
import { Button } from '../ui/Button';
import { RemovableRows, Section } from '../ui/Screen';
import { Badge, Callout } from '../ui/Status';

const TINTS: Record<RuleList, string> = { deny: 'text-danger', ask: 'text-tool', allow: 'text-good' };

function AddRule(): ReactNode {
  const [list, setList] = useState<RuleList>('deny');
  const [rule, setRule] = useState('');
  const { submit, failure } = useSubmit('settings.addRule');
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ list, rule }, () => setRule(''));
  };
  return (
    <>
      <form onSubmit={onSubmit} className="flex gap-2">
        <select
          aria-label="Kind of rule"
          value={list}
          onChange={({ target }) => setList(target.value as RuleList)}
          className="control h-8 w-24 py-0"
        >
          {RULE_LISTS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          aria-label="New rule"
          placeholder="mcp__server__tool"
          spellCheck={false}
          value={rule}
          onChange={({ target }) => setRule(target.value)}
          className="control h-8 font-mono text-sm"
        />
        <Button type="submit">Add rule</Button>
      </form>
      {failure && <Callout tone="error">{failure.message}</Callout>}
    </>
  );
}

export function Permissions(): ReactNode {
  const { defaultMode, rules, trustedServers } = useApp((state) => state.settings);
  const choose = (mode: PermissionMode): void =>
    chooseMode(mode, () => act('settings.setDefaultMode', { mode }));
  const ruleRows = rules.map(({ list, rule, warning }) => ({
    key: `${list} ${rule}`,
    name: `rule ${rule}`,
    remove: () => act('settings.removeRule', { list, rule }),
    content: (
      <>
        <Badge className={TINTS[list]}>{list}</Badge>
        <code className="text-xs">{rule}</code>
        {warning && <span className="text-danger">{warning}</span>}
      </>
    ),
  }));
  const trustRows = trustedServers.map(({ name, lapsed }) => ({
    key: name,
    name: `trust in ${name}`,
    remove: () => act('settings.trust', { servers: [name], trusted: false }),
    content: (
      <>
        {name}
        {lapsed && <span className="text-tool">Lapsed, because its command or address changed.</span>}
        {lapsed && (
          <Button small onClick={() => act('settings.trust', { servers: [name], trusted: true })}>
            Trust again
          </Button>
        )}
      </>
    ),
  }));
  return (
    <>
      <Section
        title="Permissions"
        hint="Deny rules come first, then ask, then allow. Where none matches, the chat’s mode decides."
      >
        <RemovableRows rows={ruleRows} empty="No rules yet. “Always allow” in a tool’s dialog adds one." />
        <AddRule />
        <Labelled label="Mode of a new chat" description={MODE_WORDS[defaultMode].detail}>
          {(control) => (
            <select
              {...control}
              value={defaultMode}
              onChange={({ target }) => choose(target.value as PermissionMode)}
              className="control h-9 w-64"
            >
              {PERMISSION_MODES.map((mode) => (
                <option key={mode} value={mode}>
                  {MODE_WORDS[mode].label}
                </option>
              ))}
            </select>
          )}
        </Labelled>
      </Section>
      <Section
        title="Trusted servers"
        hint={`In the mode “${MODE_WORDS.acceptEdits.label}”, these servers’ labels can skip the dialog.`}
      >
        <RemovableRows rows={trustRows} empty="No server is trusted." />
      </Section>
    </>
  );
}
