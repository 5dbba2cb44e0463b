/* `story` plays nothing: it shows where troops are fought, actors join and goods are had. */
#include "proto/study/kinds.h"

static void read_story(struct study *study)
{
    (void)study;
}

static void run_story(struct study *study)
{
    json_object_update(study->result, story_outline(study->base.story, &study->problem));
    study_add(study, json_pack("{s:o}", "parties", story_parties(study->base.story)));
}

const struct study_kind story_study = {
    .fields = WORDS("study", "game"),
    .read = read_story,
    .run = run_story,
};
