import type { ReactNode } from 'react';
import { AttachmentPreview, LinkPreview, SourceChanges } from '../../chat/attachments/AttachmentDialogs';
import { useChanges } from '../../chat/changes/state';
import { AttachBrowser } from '../../chat/composer/AttachBrowser';
import { ConfirmBypass, OfferTrust } from '../../chat/modes/ModeDialogs';
import { OtherModel } from '../../screens/providers/OtherModel';
import { type Overlay, useUi } from '../../state/ui';
import { Boundary } from '../../ui/Boundary';
import { onFirstUse } from '../../ui/later';
import { Body, Modal } from '../../ui/Modal';
import { Palette } from '../palette/Palette';
import { Export, Rename } from '../sidebar/ChatDialogs';
import { Help } from './Help';
import { PromptForm, TemplateForm, ToolForm } from './RunForms';

const EditServer = onFirstUse(
  async () => (await import('../../screens/servers/adding/EditServer')).EditServer,
);
const ReviewServers = onFirstUse(
  async () => (await import('../../screens/servers/adding/ReviewServers')).ReviewServers,
);
const ConfirmLosses = onFirstUse(async () => (await import('../../chat/attachments/ConfirmLosses')).default);
const ImageViewer = onFirstUse(async () => (await import('../../display/image-viewer/ImageViewer')).default);
const NewProject = onFirstUse(async () => (await import('../../screens/projects/ProjectDialogs')).NewProject);
const MoveChat = onFirstUse(async () => (await import('../../screens/projects/ProjectDialogs')).MoveChat);
const TransferDialog = onFirstUse(async () => (await import('../../screens/archive/TransferDialog')).default);
const PassageDialog = onFirstUse(async () => (await import('../../chat/memory/PassageDialog')).PassageDialog);
const ReviewSkills = onFirstUse(async () => (await import('../../screens/skills/SkillDialogs')).ReviewSkills);
const SaveAsSkill = onFirstUse(async () => (await import('../../screens/skills/SkillDialogs')).SaveAsSkill);
const ReadAs = onFirstUse(async () => (await import('../../chat/attachments/ReadAs')).default);
const ChangeDialogs = onFirstUse(
  async () => (await import('../../chat/changes/ChangeDialogs')).ChangeDialogs,
);

function Chosen({ overlay }: { overlay: Overlay }): ReactNode {
  switch (overlay.kind) {
    case 'palette':
      return <Palette />;
    case 'attach':
      return <AttachBrowser pinning={overlay.pinning} />;
    case 'prompt':
      return <PromptForm {...overlay} />;
    case 'tool':
      return <ToolForm {...overlay} />;
    case 'edit-server':
      return <EditServer server={overlay.server} />;
    case 'review-servers':
      return <ReviewServers key={overlay.proposal.id} {...overlay} />;
    case 'bundle-refused':
      return (
        <Modal label="Nothing was installed" light>
          <Body>{overlay.reason}</Body>
        </Modal>
      );
    case 'template':
      return <TemplateForm {...overlay} />;
    case 'attachment':
      return <AttachmentPreview attachment={overlay.attachment} />;
    case 'difference':
      return <SourceChanges attachment={overlay.attachment} />;
    case 'link':
      return <LinkPreview {...overlay} />;
    case 'passage':
      return <PassageDialog passage={overlay.passage} />;
    case 'review-skills':
      return <ReviewSkills proposal={overlay.proposal} />;
    case 'save-skill':
      return <SaveAsSkill {...overlay} />;
    case 'losses':
      return <ConfirmLosses send={overlay.send} />;
    case 'read-as':
      return <ReadAs chipId={overlay.chipId} />;
    case 'bypass':
      return <ConfirmBypass apply={overlay.apply} />;
    case 'trust':
      return <OfferTrust />;
    case 'other-model':
      return <OtherModel />;
    case 'export':
      return <Export chatId={overlay.chatId} />;
    case 'rename':
      return <Rename chat={overlay.chat} />;
    case 'new-project':
      return <NewProject />;
    case 'transfer':
      return <TransferDialog />;
    case 'move':
      return <MoveChat chat={overlay.chat} />;
    case 'help':
      return <Help />;
  }
}

const failed = (reason: string): ReactNode => (
  <Modal label="This could not be shown" light>
    <Body>{reason}</Body>
  </Modal>
);

/** The one dialog that the person has opened, and any image over it. */
export function Overlays(): ReactNode {
  const overlay = useUi((state) => state.overlay);
  const image = useUi((state) => state.image);
  const showsChanges = useChanges(({ review, asking }) => (review ?? asking) !== undefined);
  return (
    <>
      {overlay && (
        <Boundary key={overlay.kind} fallback={failed}>
          <Chosen overlay={overlay} />
        </Boundary>
      )}
      {showsChanges && <ChangeDialogs />}
      {image && <ImageViewer image={image} />}
    </>
  );
}
