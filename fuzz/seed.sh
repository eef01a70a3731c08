#!/bin/sh
# Fills corpus/ from the project's fixtures and docs. The argument is the outflank program, if it is not on the PATH.
set -eu
outflank=$(realpath "$(command -v "${1:-outflank}")")
cd "$(dirname "$0")"
fixtures=../tests/fixtures
mkdir -p corpus/notation corpus/protocol corpus/explain corpus/tournament corpus/training corpus/book

# Writes each line of stdin to a file of its own, with \n for a line break.
each_line() {
    awk -v prefix="corpus/$1" '{ gsub(/\\n/, "\n"); print > (prefix NR); close(prefix NR) }'
}

head -n 2 $fixtures/match-v1.jsonl > corpus/notation/match
for format in transcript obf ggf sgf sgf-edax sgf-gogui pgn pgn-edax diagram; do
    "$outflank" convert corpus/notation/match --to $format > corpus/notation/$format
done
grep -oh '`[^`]*`' ../docs/formats.md | tr -d '`' | each_line notation/manual-
grep -oh '"[^"]\{12,\}"' ../tests/notation/*.rs | tr -d '"' | each_line notation/test-
cp $fixtures/train-v1.games corpus/notation/journal
each_line notation/site- <<'END'
(;GM[2]CA[latin1]TM[60]GC[Variant: xot];B[fe]BL[58]C[a]TR[aa](;W[df]V[1];B[cc])(;C[b];W[ff](;B[ef])(;B[dc])))
[Result "1-0"]\n[TimeControl "60+1"]\n{a} 1. f5! {+1.50 2s} d6 (1... f6 ; b}\n2. e6 (2. d3)) 2. c3 1-0 {40-24}
1 . . . . . . . .\n2 . . . . . . . .\n3 . . 3 . . . . .\n4 . . . o x . . .\n5 . . . x o 1 . .\n6 . . . 2 . . . .\n7 . . . . . . . .\n8 . . . . . . . .
{"players":[{"name":"a","oldR":1}],"gtype":"reversi","position":{"moves":[{"m":"f5"},{"m":"-"},{"s":"LOSE:RESIGN"}]}}
[{"players":["a","b"],"elos":[1,2],"moves":["f5","d6"],"type":0,"status":"Black resigned"},\n{"moves":"f5"}]
{"4":{"board_player":34628173824,"board_opponent":68853694464,"player":0},\n"5":{"board_player":68719476736,"board_opponent":34829500416,"player":1}}
END
printf '\024\030\1\1\1\0\0\0\0\0\324\7\10\0\30\0\0\0\1\0\2\0  8@!%057d' 0 | tr 0 '\0' > corpus/notation/wthor

awk '/^```dialogue/ { count++ } /^> / { print substr($0, 3) > ("corpus/protocol/dialogue-" count) }' ../protocol.md
for dialect in 1 2 3 4; do
    for dialogue in corpus/protocol/dialogue-*; do
        { printf "\\$dialect"; cat "$dialogue"; } > "corpus/protocol/forced-$dialect-${dialogue##*-}"
    done
done

grep -oh '\[\[[][0-9, -]*' ../docs/alpha-beta.md | each_line explain/manual-

cp $fixtures/match-v1.jsonl $fixtures/match-v1.toml corpus/tournament/
head -n 3 ../src/tournament/openings/balanced.txt > corpus/tournament/openings
tr -d '\n' < ../src/tournament/dialect/tests.rs | grep -o '"[^"]*\\n[^"]*"' | tr -d '"' | each_line tournament/replies-
awk 'BEGIN { for (reply = 0; reply < 40; reply++) print "= c5\n" }' > corpus/tournament/gtp

tail -c +25 ../src/eval/built-in.weights | head -c 256 > corpus/training/weights
cp $fixtures/train-v1.games corpus/training/
printf '\045\0\0\053\0\0\022\0\0' > corpus/training/game

for format in edax egaroucid; do
    "$outflank" book convert $fixtures/book-v1.book --to $format --out corpus/book/$format
done
tail -c +33 $fixtures/book-v1.book | head -c 460 > corpus/book/records
tail -c +25 $fixtures/book-v1.packed > corpus/book/tree
