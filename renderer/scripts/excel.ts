import ExcelJS, { type Workbook } from 'exceljs';
import { asObject } from '#shared/json/json';
import type { Files } from './chat-api';

type Xlsx = Workbook['xlsx'] & { workbook: Workbook };
type Csv = Workbook['csv'];

/** The library would write these as they are, and a spreadsheet would show 0 or call the file damaged. */
function refuseBadNumbers(workbook: Workbook): void {
  workbook.eachSheet((sheet) =>
    sheet.eachRow((row) =>
      row.eachCell(({ value, address }) => {
        const own = value instanceof Date ? value.getTime() : (asObject(value).result ?? value);
        if (typeof own === 'number' && !Number.isFinite(own))
          throw new Error(`The cell ${sheet.name}!${address} holds ${own}.`);
      }),
    ),
  );
}

/** exceljs, with its own ways of reading and writing files led to the chat's files. */
export function excel(files: Files): object {
  const { xlsx, csv } = new ExcelJS.Workbook();
  const writeBuffer = Reflect.get(xlsx, 'writeBuffer');
  Object.assign(Object.getPrototypeOf(xlsx), {
    writeBuffer(this: Xlsx, options?: object) {
      refuseBadNumbers(this.workbook);
      return writeBuffer.call(this, options);
    },
    async writeFile(this: Xlsx, name: string) {
      await files.write(name, await this.writeBuffer());
    },
    async readFile(this: Xlsx, name: string) {
      return this.load(new Uint8Array((await files.read(name)) as Uint8Array).buffer);
    },
  });
  Object.assign(Object.getPrototypeOf(csv), {
    async writeFile(this: Csv, name: string, options?: object) {
      await files.write(name, await this.writeBuffer(options));
    },
    readFile() {
      throw new Error('Read a CSV file with query(), or with papaparse and files.text().');
    },
  });
  return ExcelJS;
}
