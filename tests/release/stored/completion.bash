# shellcheck shell=bash
_fragsynth() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]/#--/-}
    local flags offers
    local -A choices
    case ${COMP_WORDS[1]} in
    batch)
        flags=' -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    devices)
        flags=' -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    filter)
        flags=' -resize -rotate -blur -edges -grey -gray -match -conv -bias -relu -output -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    flow)
        flags=' -output -backward -occlusion -preset -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    help)
        flags=' -format -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-format]='text man bash' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    inpaint)
        flags=' -mask -output -rotations -mirror -preset -uniformity -patchsize -pyramidlevels -searchvoteiters -patchmatchiters -stopthreshold -extrapass3x3 -vote -seed -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-vote]='plain weighted' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    selftest)
        flags=' -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    still)
        flags=' -style -guide -weight -modulation -output -field -error -source-mask -target-mask -init -blend-seam -tile -rotations -mirror -preset -uniformity -patchsize -pyramidlevels -searchvoteiters -patchmatchiters -stopthreshold -extrapass3x3 -vote -seed -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-vote]='plain weighted' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    texture)
        flags=' -size -tile -source-mask -output -rotations -mirror -preset -uniformity -patchsize -pyramidlevels -searchvoteiters -patchmatchiters -stopthreshold -extrapass3x3 -vote -seed -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-vote]='plain weighted' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    upscale)
        flags=' -example -factor -output -preset -uniformity -patchsize -pyramidlevels -searchvoteiters -patchmatchiters -stopthreshold -extrapass3x3 -vote -seed -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-vote]='plain weighted' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    video)
        flags=' -frames -keys -key -masks -guide -flow -backflow -start-number -cuts -cut-threshold -output -cutout -fps -extract -allow-outside -range -shard -resume -checkpoint -scratch -dry-run -preset -style-weight -colour-weight -color-weight -position-weight -edge-weight -temporal-weight -mask-weight -weight -uniformity -patchsize -seed -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    *)
        flags=' -style -guide -weight -modulation -output -field -error -source-mask -target-mask -init -blend-seam -tile -rotations -mirror -preset -uniformity -patchsize -pyramidlevels -searchvoteiters -patchmatchiters -stopthreshold -extrapass3x3 -vote -seed -range -shard -skip-existing -dry-run -json -device -backend -stage -context -profile -preview -dump -shaders -gl-debug -capture -quiet -help -version'
        choices=( [-preset]='default fast best' [-vote]='plain weighted' [-backend]='auto cpu cuda' [-stage]='auto fragment compute' [-context]='auto egl glut' )
        ;;
    esac
    if [[ $before == -* && ${choices[$before]-} ]]; then
        offers=${choices[$before]}
    elif [[ $word == --* ]]; then
        offers=${flags// -/ --}
    elif [[ $word == -* ]]; then
        offers=$flags
    elif ((COMP_CWORD == 1)); then
        offers=' batch devices filter flow help inpaint selftest still texture upscale video'
    fi
    mapfile -t COMPREPLY < <(compgen -W "${offers-}" -- "$word")
}
complete -o default -F _fragsynth fragsynth ebsynth
