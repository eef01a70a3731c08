# A UGI engine with one fault, which is named by the first argument.
mkfifo lifeline 2> /dev/null
exec 9<> lifeline
while read -r command rest; do
    case $command:$1 in
        ugi:stillborn) echo "cannot open weights.bin" >&2; exit 3 ;;
        ugi:once) [ -e started ] && exit 3; : > started; echo ugiok ;;
        ugi:deaf) echo ugiok; exec sleep 600 ;;
        ugi:*) echo ugiok ;;
        isready:*) echo readyok ;;
        go:illegal) echo "bestmove d4" ;;
        go:pass) echo "bestmove pass" ;;
        go:garbage) printf 'bestmove \033[2J\377\n' ;;
        go:crash | go:once) echo "out of cheese" >&2; exit 7 ;;
        go:orphan) sleep 600 & exit 7 ;;
        go:hang) trap '' INT TERM HUP; sleep 600 & echo hanging; wait ;;
        stop:patient) echo "bestmove stopped" ;;
        go:babble) while :; do echo "info string blah"; done ;;
        go:flood)
            head -c 100000000 /dev/zero; echo
            head -c 100000000 /dev/zero >&2
            yes "info string a line that is long enough to add up to something" | head -n 300000
            grep VmHWM /proc/$PPID/status > peak
            echo "bestmove none" ;;
    esac
done
