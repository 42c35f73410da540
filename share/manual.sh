#!/bin/sh
# manual.sh MSRC DOCDIR DATADIR <msrc.1.in: fills in the manual page from the command's help.
set -eu
msrc=$1

# The indented lines under the heading that starts with $1, each with a tab between its columns.
rows() {
  sed -n "/^$1/,/^\$/{/^  /p;}" | sed 's/^ *//; s/   */\t/; s/\\/\\e/g; s/-/\\-/g'
}

# Tagged paragraphs. Upper-case words in a tag are its arguments.
paragraphs() {
  sed 's/^\([^\t]*\)\t/.TP\n\\fB\1\\fR\n\\\&/' | sed '/^\\fB/s/ \([A-Z][^ ]*\)/ \\fI\1\\fB/g'
}

commands=$("$msrc" --help | rows Commands | sed 's/[ \t].*//')

options_of() {
  "$msrc" "$1" --help | rows Options
}

# Those that every command has.
common=$(for command in $commands; do options_of "$command"; done |
  awk -v all="$(echo "$commands" | wc -l)" '++seen[$0] == all')

synopsis() {
  for command in $commands; do
    "$msrc" "$command" --help | sed -n 's/^Usage: \(msrc [^ ]*\)\(.*\)/\\fB\1\\fR\2\n.br/p'
  done
}

each_command() {
  for command in $commands; do
    printf '.SS %s\n' "$command"
    "$msrc" "$command" --help | sed -n "2{s/ '-' is standard input.//;s/^/\\\\\\&/;p;}"
    options_of "$command" | grep -vxF -e "$common" | paragraphs
  done
}

while IFS= read -r line; do
  case $line in
  @SYNOPSIS@) synopsis ;;
  @COMMANDS@) each_command ;;
  @COMMON_OPTIONS@) printf '%s\n' "$common" | paragraphs ;;
  @FORMATS@) "$msrc" --help | sed -n 's/^Formats: \(.*\)/\1./p' | sed 's/ /, /g' ;;
  @EXIT_STATUS@) "$msrc" --help | rows 'Exit status' | paragraphs ;;
  @TITLE@) printf '.TH MSRC 1 "" "%s"\n' "$("$msrc" --version)" ;;
  @DOCDIR@) printf '.I "%s"\n' "$2/docs" ;;
  @SPECS@) printf '.I "%s"\n' "$3/specs" ;;
  *) printf '%s\n' "$line" ;;
  esac
done
