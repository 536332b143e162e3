import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, find, lineOf, parse, textOf } from '../office/xml';
import {
  aside,
  type Block,
  comment,
  distinct,
  joined,
  paragraph,
  slideHeading,
  speakerNotes,
} from '../prose/blocks';
import { Graphics } from './graphics';
import { readText } from './text';

/** A layout or a master. */
interface Template {
  path: string;
  root: Element;
}

const placeholderOf = (shape: Element): Element | undefined => child(shape, 'nvSpPr', 'nvPr', 'ph');
const roleOf = (shape: Element): string | undefined => {
  const placeholder = placeholderOf(shape);
  return placeholder && (attribute(placeholder, 'type') ?? 'body').replace('ctrTitle', 'title');
};
const shapesOf = (root: Element): Element | undefined => child(root, 'cSld', 'spTree');
const isOff = (root: Element, name: string): boolean => /^(0|false)$/.test(attribute(root, name) ?? '');

/** A placeholder takes its bullets and numbers from its twin in the layout, and then from the master. */
function listStyles(shape: Element, templates: Template[]): (Element | undefined)[] {
  const role = roleOf(shape);
  if (!role) return [];
  const index = attribute(placeholderOf(shape), 'idx');
  return templates.flatMap(({ root }) => {
    const shapes = childrenOf(shapesOf(root), 'sp');
    const byIndex = root.name === 'sldLayout' && index !== undefined;
    const twin = shapes.find((one) =>
      byIndex ? attribute(placeholderOf(one), 'idx') === index : roleOf(one) === role,
    );
    return [child(twin, 'txBody', 'lstStyle'), child(root, 'txStyles', `${role}Style`)];
  });
}

class Presentation {
  readonly #templates = new Map<string, Template>();
  /** Those whose own shapes show on some slide. */
  readonly #shown = new Set<Template>();
  readonly #authors: Map<string | undefined, string | undefined>;

  constructor(
    private readonly archive: Archive,
    private readonly findings: Findings,
  ) {
    const authors = ['commentAuthors', 'authors']
      .flatMap((type) => archive.related(archive.mainPath, type))
      .flatMap((part) => childrenOf(parse(archive.part(part))));
    this.#authors = new Map(authors.map((one) => [attribute(one, 'id'), attribute(one, 'name')]));
  }

  read(): Block[] {
    const { archive } = this;
    const targets = archive.targets(archive.mainPath);
    const slides = childrenOf(child(archive.root(archive.mainPath), 'sldIdLst')).flatMap((one, at) =>
      this.#slide(targets.get(attribute(one, ':id')) ?? '', at + 1),
    );
    return [...distinct([...this.#shown].map((template) => this.#standingText(template))), ...slides];
  }

  #template(owner: string | undefined, type: string): Template | undefined {
    const [path] = owner ? this.archive.related(owner, type) : [];
    if (!path) return undefined;
    if (!this.#templates.has(path)) this.#templates.set(path, { path, root: parse(this.archive.part(path)) });
    return this.#templates.get(path);
  }

  #shapes(path: string, shapes: Element | undefined, templates: Template[] = []): Block[] {
    const graphics: Graphics = new Graphics(
      this.archive,
      this.archive.targets(path),
      this.findings,
      (shape) =>
        readText(child(shape, 'txBody'), graphics, {
          inherited: listStyles(shape, templates),
          heading: roleOf(shape) === 'title' ? 2 : undefined,
        }),
    );
    return graphics.within(shapes);
  }

  #slide(path: string, number: number): Block[] {
    const { archive, findings } = this;
    const root = archive.root(path);
    const layout = this.#template(path, 'slideLayout');
    const master = this.#template(layout?.path, 'slideMaster');
    if (layout && !isOff(root, 'showMasterSp')) {
      this.#shown.add(layout);
      if (master && !isOff(layout.root, 'showMasterSp')) this.#shown.add(master);
    }
    const notes = archive.related(path, 'notesSlide').flatMap((part) => {
      const shapes = shapesOf(archive.root(part));
      const children = childrenOf(shapes).filter((one) => !/^(sldImg|sldNum)$/.test(roleOf(one) ?? ''));
      return this.#shapes(part, shapes && { ...shapes, children });
    });
    const comments = archive
      .related(path, 'comments')
      .flatMap((part) => childrenOf(archive.root(part), 'cm'));
    return [
      slideHeading(number, isOff(root, 'show')),
      ...(child(root, 'cSld', 'bg', 'bgPr', 'blipFill')
        ? paragraph(findings.omit('picture', 'background'))
        : []),
      ...this.#shapes(
        path,
        shapesOf(root),
        [layout, master].filter((one) => one !== undefined),
      ),
      ...childrenOf(child(root, 'cSld', 'controls')).flatMap(() => paragraph(findings.omit('control'))),
      ...comments.flatMap((one) => [one, ...find(one, 'reply')]).flatMap((one) => this.#comment(one)),
      ...speakerNotes(notes),
    ];
  }

  #comment(element: Element): Block[] {
    const text = [
      ...childrenOf(element, 'text').map(textOf),
      ...childrenOf(element, 'txBody').map(lineOf),
    ].join(' ');
    return paragraph(comment(paragraph(text), this.#authors.get(attribute(element, 'authorId'))));
  }

  /** What a template puts on each of its slides. Its placeholders hold only prompts. */
  #standingText({ path, root }: Template): string {
    const shapes = shapesOf(root);
    const children = childrenOf(shapes).filter((one) => find(one, 'ph').length === 0);
    return aside('On the slides’ background', this.#shapes(path, shapes && { ...shapes, children }));
  }
}

export function readSlides(archive: Archive, findings: Findings): string {
  return joined(new Presentation(archive, findings).read());
}
