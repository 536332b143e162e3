import type { ReactNode } from 'react';
import { SKILL_FILE } from '#shared/chat/skills';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/Status';
import { setSkillDraft, useSkillDraft } from './drafts';

export function SkillEditor({ skillKey: key, saved }: { skillKey: string; saved: string }): ReactNode {
  const draft = useSkillDraft(key);
  const { submit, busy, failure } = useSubmit('skills.write');
  const discard = (): void => setSkillDraft(key);
  const isOvertaken = draft !== undefined && ![draft.base, draft.text].includes(saved);
  return (
    <>
      <textarea
        aria-label={SKILL_FILE}
        dir="auto"
        value={draft?.text ?? saved}
        onChange={({ target }) => setSkillDraft(key, { text: target.value, base: draft?.base ?? saved })}
        className="control field-sizing-content max-h-96 resize-none font-mono text-xs"
      />
      {isOvertaken && (
        <Callout tone="warning">Another program has changed this file since you began to type.</Callout>
      )}
      {draft && failure && !isOvertaken && <Callout tone="error">{failure.message}</Callout>}
      {draft && (
        <div className="flex justify-end gap-2">
          <Button small onClick={discard}>
            Discard my changes
          </Button>
          <Button
            small
            look="primary"
            disabled={busy}
            onClick={() => submit({ key, text: draft.text, base: saved }, discard)}
          >
            {isOvertaken ? 'Save over it' : 'Save'}
          </Button>
        </div>
      )}
    </>
  );
}
