import { type ReactNode, type SubmitEvent, useState } from 'react';
import { MODE_WORDS, RULE_LISTS, type RuleList } from '#shared/settings/settings';
import { Select } from '../../ui/forms/Select';
import { ModeSelect } from '../../chat/modes/ModeSelect';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { RemovableRows, Section } from '../../ui/Screen';
import { Badge, Callout } from '../../ui/Status';
import { SettingRow, SettingRows } from './rows';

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
        <Select
          aria-label="Kind of rule"
          value={list}
          options={RULE_LISTS.map((name) => [name, name])}
          onChange={setList}
          className="w-24"
        />
        <input
          aria-label="New rule"
          placeholder="mcp__server__tool"
          spellCheck={false}
          value={rule}
          onChange={({ target }) => setRule(target.value)}
          className="control font-mono text-sm"
        />
        <Button type="submit" className="h-auto">
          Add rule
        </Button>
      </form>
      {failure && <Callout tone="error">{failure.message}</Callout>}
    </>
  );
}

export function Permissions(): ReactNode {
  const { defaultMode, rules, trustedServers } = useApp((state) => state.settings);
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
        {lapsed && (
          <span className="text-tool">No longer trusted, because its command or address changed.</span>
        )}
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
        hint="Deny rules come first, then ask, then allow. If no rule matches, the chat’s mode decides."
      >
        <SettingRows>
          <SettingRow label="Mode for new chats" hint={MODE_WORDS[defaultMode].detail}>
            {(control) => (
              <ModeSelect
                {...control}
                mode={defaultMode}
                onChange={(mode) => act('settings.setDefaultMode', { mode })}
              />
            )}
          </SettingRow>
        </SettingRows>
        <RemovableRows rows={ruleRows} empty="No rules yet. “Always allow” in a tool’s dialog adds one." />
        <AddRule />
      </Section>
      {trustRows.length > 0 && (
        <Section
          title="Trusted servers"
          hint={`In “${MODE_WORDS.acceptEdits.label}”, tools that these servers label as safe run without asking.`}
        >
          <RemovableRows rows={trustRows} />
        </Section>
      )}
    </>
  );
}
