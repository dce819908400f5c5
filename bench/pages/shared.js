let presses = 0;

function save() {
  const name = document.querySelector('input')?.value;
  document.querySelector('output').value = `Saved ${++presses} times${name ? ` by ${name}` : ''}`;
}

function writeFields() {
  for (let row = 1; row <= 25; row++) {
    document.write(`<label><span>Field ${row}</span><input placeholder="Value of field ${row}"></label>`);
  }
}
