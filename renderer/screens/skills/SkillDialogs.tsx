import { type ReactNode, type SubmitEvent, useState } from 'react';
import { SKILL_FILE, type SkillProposal } from '#shared/chat/skills';
import { count } from '#shared/text/format';
import { LongText } from '../../display/content/LongText';
import { useSubmit } from '../../state/requests';
import { closeOverlay, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Labelled } from '../../ui/forms/Labelled';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';
import { labelOf, Limits } from './SkillReader';

export function ReviewSkills({ proposal: { id, skills } }: { proposal: SkillProposal }): ReactNode {
  const { submit, busy, failure } = useSubmit('skills.accept');
  const usable = skills.filter(({ problem }) => !problem).length;
  return (
    <Modal
      label={skills.length > 1 ? 'Add these skills?' : 'Add this skill?'}
      eyebrow="The model will follow what a skill says. Add only those that you trust."
      wide
    >
      <Body>
        {skills.map(({ name, text, files, limits, problem, replaces }, index) => (
          <section key={index} aria-label={name} className="flex flex-col gap-2 text-sm">
            <h3 className="text-prompt font-semibold">{name}</h3>
            {problem && <Callout tone="error">It will not be added. {problem}</Callout>}
            {replaces && !problem && <Callout tone="warning">It replaces your skill of this name.</Callout>}
            <Limits limits={limits} />
            <Fold heading={count(files.length, 'file')} initiallyOpen={skills.length === 1}>
              <ul tabIndex={0} className="text-muted mt-1 max-h-32 overflow-y-auto pl-4.5 wrap-anywhere">
                {files.map((file) => (
                  <li key={file.path}>{labelOf(file)}</li>
                ))}
              </ul>
            </Fold>
            {text !== undefined && (
              <Fold heading={SKILL_FILE} initiallyOpen={skills.length === 1}>
                <LongText start={text} name={SKILL_FILE} />
              </Fold>
            )}
          </section>
        ))}
        {failure && <Callout tone="error">{failure.message}</Callout>}
      </Body>
      <Footer>
        <Button data-autofocus onClick={closeOverlay}>
          Cancel
        </Button>
        <Spacer />
        <Button
          look="primary"
          disabled={busy || usable === 0}
          onClick={() => submit({ id }, () => showScreen('skills'))}
        >
          {usable > 1 ? `Add ${usable} skills` : 'Add skill'}
        </Button>
      </Footer>
    </Modal>
  );
}

export function SaveAsSkill({
  title,
  text,
  isScript,
}: {
  title: string;
  text: string;
  isScript: boolean;
}): ReactNode {
  const [name, setName] = useState(title.toLowerCase().replace(/\s+/g, '-'));
  const [description, setDescription] = useState('');
  const { submit, busy, failure } = useSubmit('skills.create');
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ name, description, text, isScript }, closeOverlay);
  };
  return (
    <Modal label="Save as skill">
      <form onSubmit={save} className="flex min-h-0 flex-col">
        <Body>
          <Labelled label="Name" description="You can pick it by typing / and this name.">
            {(control) => (
              <input
                {...control}
                value={name}
                onChange={({ target }) => setName(target.value)}
                className="control"
              />
            )}
          </Labelled>
          <Labelled
            label="When to use it"
            description="The model reads this to decide whether the skill fits."
          >
            {(control) => (
              <input
                {...control}
                value={description}
                onChange={({ target }) => setDescription(target.value)}
                className="control"
              />
            )}
          </Labelled>
          {failure && <Callout tone="error">{failure.message}</Callout>}
        </Body>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary" disabled={busy}>
            Save
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}
