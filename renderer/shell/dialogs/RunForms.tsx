import { Braces, SquareSlash, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ReturnedRun } from '#shared/chat/chat';
import { draftOf, fieldsOf, textField } from '#shared/forms/form';
import type { JsonObject } from '#shared/json/json';
import { expandTemplate } from '#shared/message/templates';
import type { PromptSummary, ResourceSummary, ToolSummary } from '#shared/servers/servers';
import { templateFields } from '../../ui/forms/template-fields';
import { runPrompt } from '../../chat/composer/run-prompt';
import { Labels } from '../../display/content/Labels';
import { CompletedFields } from '../../ui/forms/CompletedFields';
import { Fields, type FormState, useForm } from '../../ui/forms/Fields';
import { useChatId } from '../../state/app';
import { act, request } from '../../state/bridge';
import { attach } from '../../state/commands';
import { closeOverlay, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Paragraphs } from '../../ui/Directed';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Speaker } from '../../ui/Speaker';
import { Callout } from '../../ui/Status';

interface FormModalProps {
  title: string;
  eyebrow?: ReactNode;
  description?: string;
  form: FormState;
  onSubmit: (values: JsonObject) => void;
  children: ReactNode;
}

function FormModal({ title, eyebrow, description, form, onSubmit, children }: FormModalProps): ReactNode {
  return (
    <Modal label={title} eyebrow={eyebrow}>
      <form noValidate onSubmit={form.whenValid(onSubmit)} className="flex min-h-0 flex-col">
        <Body>
          {description && (
            <p className="text-muted -mt-1.5 line-clamp-6 wrap-anywhere whitespace-pre-line">
              <Paragraphs text={description} />
            </p>
          )}
          {children}
        </Body>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary" data-autofocus={form.fields.length === 0 || undefined}>
            Submit
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}

function From({ icon, what, server }: { icon: ReactNode; what: string; server: string }): ReactNode {
  return (
    <>
      {icon}
      <span className="truncate">
        {what} from <b className="font-semibold">{server}</b>
      </span>
    </>
  );
}

interface PromptFormProps {
  prompt: PromptSummary;
  values?: Record<string, string>;
  typed?: string;
  returned?: ReturnedRun;
  failure?: string;
}

export function PromptForm({ prompt, values, typed, returned, failure }: PromptFormProps): ReactNode {
  const { server, name } = prompt;
  const form = useForm(
    prompt.arguments.map((argument) => textField({ ...argument, label: argument.title ?? argument.name })),
    values,
  );
  return (
    <FormModal
      title={prompt.title ?? name}
      eyebrow={
        <From icon={<SquareSlash className="text-prompt" aria-hidden />} what="A prompt" server={server} />
      }
      description={prompt.description}
      form={form}
      onSubmit={(given) => runPrompt(prompt, given as Record<string, string>, { typed, returned })}
    >
      {failure && <Callout tone="error">{failure}</Callout>}
      <CompletedFields server={server} reference={{ type: 'ref/prompt', name }} form={form} />
    </FormModal>
  );
}

export function TemplateForm({
  template,
  onAttached,
}: {
  template: ResourceSummary;
  onAttached?: () => void;
}): ReactNode {
  const { server, uri } = template;
  const form = useForm(templateFields(uri));
  const submit = (values: JsonObject): void => {
    // The composer can be edited only once this dialog is gone.
    flushSync(() => attach({ ...template, kind: 'resource', uri: expandTemplate(uri, values) }));
    onAttached?.();
  };
  return (
    <FormModal
      title={template.name}
      eyebrow={
        <From
          icon={<Braces className="text-resource" aria-hidden />}
          what="A resource template"
          server={server}
        />
      }
      description={template.description}
      form={form}
      onSubmit={submit}
    >
      <CompletedFields server={server} reference={{ type: 'ref/resource', uri }} form={form} />
      <p className="well text-resource">
        {Object.values(form.draft).some(Boolean) ? expandTemplate(uri, form.draft) : uri}
      </p>
    </FormModal>
  );
}

export function ToolForm({ tool, returned }: { tool: ToolSummary; returned?: ReturnedRun }): ReactNode {
  const chatId = useChatId();
  const fields = fieldsOf(tool.inputSchema);
  const form = useForm(fields, returned && draftOf(fields, returned.arguments));
  const [errors, setErrors] = useState<string[]>([]);
  const run = async (values: JsonObject): Promise<void> => {
    const call = { server: tool.server, tool: tool.name, arguments: values };
    const response = await request('servers.checkArguments', call);
    const wrong = response.ok ? response.value : [response.failure.message];
    setErrors(wrong);
    if (wrong.length > 0) return;
    showScreen('chat');
    if (returned) act('chat.discardRun', { id: returned.id });
    act('chat.runTool', { chatId, ...call });
  };
  return (
    <FormModal
      title={tool.title ?? tool.name}
      eyebrow={
        <From
          icon={<Wrench className="text-tool" aria-hidden />}
          what={`Run ${tool.name}`}
          server={tool.server}
        />
      }
      description={tool.description}
      form={form}
      onSubmit={(values) => void run(values)}
    >
      <Labels labels={tool.labels} />
      {tool.whyNotOffered && (
        <Callout tone="warning">
          <Speaker /> is not offered this tool. {tool.whyNotOffered}
        </Callout>
      )}
      <Fields form={form} />
      {errors.length > 0 && <Callout tone="error">{errors.join('; ')}</Callout>}
    </FormModal>
  );
}
