/* Every command, with its flags and its help. */
#include "core/policy/search.h"
#include "server/cli/flags.h"
#include "server/runner/runner.h"

/* clang-format off */
#define FLAG(constant, text, ...) static const struct flag constant = { .name = text, __VA_ARGS__ }

FLAG(game, "--game", "DIR", NULL, take_option,
     "An RPG Maker project or its data folder, or a game of\nanother ruleset");
FLAG(setup, "--setup", "FILE", "setup", take_setup,
     "The party, its bag and the rest, as JSON");
FLAG(save, "--save", "FILE", "save", take_save,
     "Take the party, its bag and its switches from a saved\ngame: a file, the number of a slot, or latest");
FLAG(party, "--party", "WHO", "party", take_text,
     "test (the editor's Battle Test party), story (those who\nhave joined by then), or a list: \"Harold:12, Therese\"");
FLAG(troop, "--troop", "NAME", "troop", take_text,
     "Who to fight, by name or id. With no --troop or --setup,\nthe game folder's setup.json is used");
FLAG(hero, "--hero", "NAME", "hero", take_text, "Who fights, in a duel");
FLAG(level, "--level", "N", "level", take_number, "The level of every member");
FLAG(policy, "--policy", "NAME", "policy", take_policy,
     "Who plays: skilled (the default), search, attack, random,\nauto (RPG Maker), reactive (the default in duels), or a\nFILE.json of rules");
FLAG(rules, "--rules", "FILE", "policy", take_rules, "Play by the priority list in this file");
FLAG(opponent, "--opponent", "NAME", "opponent", take_policy,
     "Who plays a duel's second seat (default: as --policy)");
FLAG(budget, "--budget", "N", NULL, take_count, "How many forks search may play for one decision\n(default 800; in an audit, 50)",
     SEARCH_BUDGET_LIMIT);
FLAG(set, "--set", "PATH=VALUE", "set", take_edit,
     "What if: enemies.Ogre.hp=900, setup.items.Potion=5,\n'skills.Fire.formula=a.mat * 3'. May be repeated");
FLAG(ban, "--ban", "NAME", "ban", take_item,
     "Take a skill or an item from the party: Fire, skills.9,\nitems.Potion. May be repeated");

FLAG(battles, "--battles", "N", "battles", take_number,
     "How many to play of each fight (default 10000, 300 with\nsearch, and 200 or fewer by the game's scripts)");
FLAG(precision, "--precision", "SHARE", "precision", take_share,
     "Play until the win rate is known to within this much\neither way, as in 0.5%; --battles is then the most to play");
FLAG(seed, "--seed", "N", "seed", take_number, "Battle i has the seed N + i (default 1)");
FLAG(backend, "--backend", "NAME", "backend", take_text,
     "scripts: play the game's own engine and plugins, slowly.\nnative: play fray's rules, without the plugins. auto, the\ndefault: native where the two agree, and else scripts");
FLAG(threads, "--threads", "N", NULL, take_count, "Default: all cores. The result is the same",
     THREAD_LIMIT);
FLAG(shard, "--shard", "I/N", "shard", take_shard,
     "Play only part I of N, and print it as JSON for fray merge");
FLAG(details, "--details", NULL, "details", take_switch,
     "Count members, skills, items and states for --json too");
FLAG(no_details, "--no-details", NULL, "details", take_switch, "Do not count them, which is faster");

FLAG(json, "--json", NULL, NULL, take_format, "Print JSON");
FLAG(csv, "--csv", "[FILE]", NULL, take_format, "Print CSV, or save it as well");
FLAG(html, "--html", "[FILE]", NULL, take_format, "Print one page with charts, or save it as well");

FLAG(checked_troop, "--troop", "NAME", "troop", take_text, "Who to fight, by name or id");
FLAG(checked_policy, "--policy", "NAME", "policy", take_policy, "Who plays (default: random)");
FLAG(checked_backend, "--backend", "NAME", "backend", take_text,
     "native only reads the game, and runs none of its scripts");

FLAG(replay_seed, "--seed", "N", "seed", take_number, "The battle's seed (default 1)");
FLAG(log_file, "--log", "FILE", NULL, take_option, "A battle's log from the server, in place of a fight");
FLAG(variant, "--variant", "PATH=VALUE", "variants", take_variant,
     "A variant with one change: as for --set, or level=12,\npolicy=search, troop=NAME, ban=NAME, setup=FILE");
FLAG(also, "--and", "PATH=VALUE", "variants", take_also, "One more change to the last variant");
FLAG(vary, "--vary", "PATH=VALUES", "vary", take_axis,
     "A path as for --set, or level, troop or policy, with\nFROM:TO, FROM:TO:STEP or A,B,C. Once or twice. Alone,\nlevel and troop stand for all of them");
FLAG(unknown, "--vary", "PATH[=FROM:TO]", "vary", take_axis,
     "A path as for --set, or level. The default range is from\na tenth of the game's value to ten times it. A step may\nfollow, as FROM:TO:STEP");
FLAG(win_rate, "--win-rate", "SHARE", "win_rate", take_share, "The target, as in 70%");
FLAG(turns, "--turns", "N", "turns", take_number, "Or the target's mean length");

FLAG(each_troop, "--troop", "NAME", "troops", take_item, "A troop, by name or id. May be repeated");
FLAG(troops, "--troops", "A,B,C", "troops", take_items, "Several at once");
FLAG(only_level, "--level", "N", "level", take_number, "Rate every troop at this one level");
FLAG(weak, "--weak", "POLICY", "weak", take_policy, "Default: attack");
FLAG(strong, "--strong", "POLICY", "strong", take_policy, "Default: search, with a small budget");
FLAG(probe_battles, "--battles", "N", "battles", take_number,
     "The most to play of a troop at one level (default 100, or\n16 by the game's scripts)");

FLAG(map, "--map", "NAME", "map", take_text, "Draw the troops from this map's encounter table");
FLAG(region, "--region", "N", "region", take_number,
     "Stay in this region of the map. By default the party\ncrosses them all, the easiest first");
FLAG(fights, "--fights", "N", "fights", take_number,
     "How many in a row (default: each troop once, or 10 on a map)");
FLAG(runs, "--runs", "N", "runs", take_number, "How many parties (default 10000, 300 with search, and\n30 by the game's scripts)");
FLAG(steps, "--steps", "N", "steps", take_number,
     "Steps walked between fights (default: the map's, or 30)");
FLAG(heal_below, "--heal-below", "SHARE", "heal_below", take_share,
     "Between fights, heal those under this much HP (default 50%)");
FLAG(heal_with, "--heal-with", "MEANS", "heal_with", take_text,
     "skills, items, both (the default) or nothing");

FLAG(ranked_fights, "--fights", "N", "fights", take_number,
     "How many to take, spread over the game (default 30, or 2\nby the game's scripts)");
FLAG(each_battles, "--battles", "N", "battles", take_number,
     "How many to play of each fight. By default, as many as\nend the whole in about a minute or less");
FLAG(against, "--against", "OLD", "against", take_option,
     "The older version: a folder, or a git revision such as HEAD");
FLAG(threshold, "--threshold", "SHARE", "threshold", take_share,
     "Exit with status 3 if a win rate moved this far, as in 10%");
FLAG(ramp_to, "--ramp-to", "SHARE", "ramp_to", take_share,
     "The last troop's target; --win-rate is then the first's");
FLAG(stats, "--stats", "A,B,C", "stats", take_items,
     "Which may change, of hp, mp, atk, def, mat, mdf, agi and\nluk (default: hp,atk,mat, or hp with --turns)");
FLAG(kept, "--keep", "A,B,C", "keep", take_items, "Enemies that must stay as they are");
FLAG(max_factor, "--max-factor", "N", "max_factor", take_number,
     "Multiply or divide no stat by more than this (default 100)");
FLAG(out, "--out", "DIR", NULL, take_option,
     "Write a copy of the game with the change, less its\npictures and sound, to this new folder");
FLAG(in_place, "--in-place", NULL, NULL, take_option,
     "Write the change into the game, and keep a backup of\neach file. Close the editor first");

FLAG(port, "--port", "N", NULL, take_count, "Default: 8470, or any free one if that is taken", UINT16_MAX);
FLAG(no_browser, "--no-browser", NULL, NULL, take_option, "Only print the link");

FLAG(route, "--route", "FILE", "route", take_option,
     "The route to follow. A draft is written there unless you\nhave edited it (default: fray-route.json beside the game)");
FLAG(stop_runs, "--runs", "N", "runs", take_number,
     "How many parties play each stop (default 100, or fewer with\nsearch or the game's scripts)");

FLAG(served_game, "--game", "NAME=DIR", NULL, take_option,
     "Serve the game in DIR as NAME. May be repeated");
FLAG(address, "--listen", "HOST:PORT", NULL, take_option,
     "Default: " DEFAULT_LISTEN ". Port 0 takes a free one");
FLAG(database, "--db", "FILE", NULL, take_option,
     "Default: fray/fray.db in ~/.local/state or %LOCALAPPDATA%.\n"
     ":memory: stores nothing");
FLAG(tokens, "--tokens", "FILE", NULL, take_option, "Require one of these bearer tokens, one a line");
FLAG(run_uploaded_scripts, "--run-uploaded-scripts", NULL, NULL, take_option, "Run the scripts of games that clients upload, and formulas that they set");
FLAG(no_auth, "--no-auth", NULL, NULL, take_option, "Listen beyond loopback without tokens");
FLAG(origin, "--allow-origin", "ORIGIN", NULL, take_option,
     "Serve web pages of this origin. May be repeated");
FLAG(node, "--node", "NAME", NULL, take_option, "Start ids with NAME-, for a proxy to route by");
FLAG(limit, "--limit", "NAME=VALUE", NULL, take_option, "Change one of these. May be repeated");

#define FLAGS(...) ((const struct flag *const[]){ __VA_ARGS__, NULL })
#define PLAYERS &policy, &rules, &opponent, &budget
#define WHO &save, &party, &setup
#define FIGHT &game, &troop, &level, WHO, &hero, PLAYERS, &set, &ban
#define FIGHTS &game, &each_troop, &troops, &level, WHO, &policy, &rules, &budget, &set, &ban, &each_battles
#define OUTPUT &json, &csv, &html
#define STUDY &backend, &seed, &threads, OUTPUT

const struct command cli_commands[] = {
    {
        .name = "open",
        .summary = "Work on a game in the browser",
        .usage = "[DIR]",
        .about = "Starts the workbench for you alone, and opens it in your browser. DIR is a\n"
                 "project's folder or its project file; without it, you choose one there.",
        .examples = "fray open\nfray open MyGame/game.rmmzproject",
        .flags = FLAGS(&port, &no_browser),
        .takes_files = true,
        .run = cli_open,
    },
    {
        .name = "check",
        .summary = "List what is wrong with a game, or beyond fray",
        .usage = "--game DIR",
        .about = "Lists mistakes in a game's data, and what fray does not model. If the game has\n"
                 "plugins, plays some battles with them to find those that change the rules: of the\n"
                 "fight that you name, or else of several troops. Exits 0 if the game can be played.",
        .examples = "fray check --game MyGame\n"
                    "fray check --game MyGame --troop Ogre --level 12",
        .flags = FLAGS(&game, &checked_troop, &level, WHO, &checked_policy, &set, &checked_backend,
                       &seed, OUTPUT),
        .run = cli_check,
    },
    {
        .name = "story",
        .summary = "Where is each troop fought, and what is had on the way?",
        .usage = "--game DIR",
        .about = "Reads the maps and common events. Lists where troops are fought and on what terms,\n"
                 "who joins, what shops sell and chests give, and the game's saves.",
        .examples = "fray story --game MyGame",
        .flags = FLAGS(&game, OUTPUT),
        .run = cli_study,
    },
    {
        .name = "sim",
        .summary = "Is this fight fair?",
        .usage = "--game DIR --troop NAME",
        .about = "Plays one fight many times. Gives the win rate with its 95% interval, the length,\n"
                 "what each member, skill, item and state did, and seeds to replay.",
        .examples = "fray sim --game MyGame --troop Ogre --save latest\n"
                    "fray sim --game MyGame --troop Ogre --level 12\n"
                    "fray sim --game MyGame --setup boss.json --policy search --ban Potion\n"
                    "fray sim --game MyGame --troop 4 --set enemies.Ogre.hp=900 --precision 0.2%",
        .flags = FLAGS(FIGHT, &battles, &precision, &details, &no_details, &shard, STUDY),
        .of_one_fight = true,
        .run = cli_study,
    },
    {
        .name = "replay",
        .summary = "What happened in that battle?",
        .usage = "--game DIR (--troop NAME --seed N | --log FILE)",
        .about = "Prints one battle as a log. Name the fight and the policy as for the study that\n"
                 "gave the seed.",
        .examples = "fray replay --game MyGame --troop Ogre --level 12 --seed 17\n"
                    "fray replay --game MyGame --log battle.json",
        .flags = FLAGS(FIGHT, &backend, &replay_seed, &log_file, OUTPUT),
        .of_one_fight = true,
        .run = cli_replay,
    },
    {
        .name = "compare",
        .summary = "What does this change do?",
        .usage = "--game DIR --troop NAME --variant PATH=VALUE...",
        .about = "Plays a fight and its variants on the same seeds, and gives each variant's\n"
                 "difference from the baseline with its 95% interval.",
        .examples = "fray compare --game MyGame --troop Ogre --variant ban=Fire --variant level=13\n"
                    "fray compare --game MyGame --troop Ogre --variant enemies.Ogre.hp=900 \\\n"
                    "    --and enemies.Ogre.atk=40",
        .flags = FLAGS(&variant, &also, FIGHT, &battles, STUDY),
        .of_one_fight = true,
        .run = cli_study,
    },
    {
        .name = "sweep",
        .summary = "How does the fight change with one or two values?",
        .usage = "--game DIR --troop NAME --vary PATH=VALUES",
        .about = "Plays a fight for each value, or each pair of values, on the same seeds.",
        .examples = "fray sweep --game MyGame --troop Ogre --vary level=8:16\n"
                    "fray sweep --game MyGame --troop Ogre --vary level=8:16 \\\n"
                    "    --vary enemies.Ogre.hp=600:1400:200 --html ogre.html",
        .flags = FLAGS(&vary, FIGHT, &battles, &precision, &shard, STUDY),
        .of_one_fight = true,
        .run = cli_study,
    },
    {
        .name = "solve",
        .summary = "What value makes it a 70% fight?",
        .usage = "--game DIR --troop NAME --vary PATH (--win-rate SHARE | --turns N)",
        .about = "Finds the value that gives a win rate or a mean length, and confirms it on fresh\n"
                 "seeds. Says so if no value in the range does.",
        .examples = "fray solve --game MyGame --troop Ogre --vary enemies.Ogre.hp --win-rate 70%\n"
                    "fray solve --game MyGame --troop Ogre --vary enemies.Ogre.def=0:80 --turns 6",
        .flags = FLAGS(&unknown, &win_rate, &turns, &out, &in_place, FIGHT, &battles, STUDY),
        .of_one_fight = true,
        .run = cli_study,
    },
    {
        .name = "audit",
        .summary = "Which troops need a look?",
        .usage = "--game DIR",
        .about = "For every troop, finds the levels at which a weak and a strong policy win 50% and\n"
                 "90%, and the hits to kill and to be killed. Ranks the troops that need a look,\n"
                 "worst first: those that crash the game, or are unwinnable, too hard, endless or dull.",
        .examples = "fray audit --game MyGame --html audit.html\n"
                    "fray audit --game MyGame --setup chapter2.json --troops 12,13,14 --strong auto",
        .flags = FLAGS(&game, &each_troop, &troops, &only_level, WHO, &hero, &weak, &strong,
                       &opponent, &budget, &set, &ban, &probe_battles, &shard, STUDY),
        .run = cli_study,
    },
    {
        .name = "campaign",
        .summary = "Will the potions last through this dungeon?",
        .usage = "--game DIR (--troops A,B,C | --map NAME)",
        .about = "Sends many parties through a chain of fights. Wounds, items and levels carry over,\n"
                 "and between fights a party walks and heals.",
        .examples = "fray campaign --game MyGame --troops Bats,Bats,Ogre --level 10\n"
                    "fray campaign --game MyGame --map Cave --fights 12 --set setup.items.Potion=5",
        .flags = FLAGS(&game, &each_troop, &troops, &map, &region, &fights, &steps, &heal_below, &heal_with,
                       &level, WHO, &policy, &rules, &budget, &set, &ban, &runs, STUDY),
        .run = cli_study,
    },
    {
        .name = "rank",
        .summary = "What is too strong, and what is pointless?",
        .usage = "--game DIR",
        .about = "Plays the game's fights with and without each skill, item, piece of gear and actor,\n"
                 "and with more of each stat, and says what each is worth.",
        .examples = "fray rank --game MyGame\n"
                    "fray rank --game MyGame --troop Ogre --save latest",
        .flags = FLAGS(FIGHTS, &ranked_fights, STUDY),
        .run = cli_study,
    },
    {
        .name = "diff",
        .summary = "What did my edits do?",
        .usage = "--game DIR --against OLD",
        .about = "Lists the edits that bear on battles, and plays each fight that they can reach in\n"
                 "both versions, on the same seeds.",
        .examples = "fray diff --game MyGame --against Backup\n"
                    "fray diff --game MyGame --against HEAD --threshold 10%",
        .flags = FLAGS(&against, &threshold, FIGHTS, STUDY),
        .run = cli_study,
    },
    {
        .name = "rebalance",
        .summary = "What should the enemies' numbers be?",
        .usage = "--game DIR [--win-rate SHARE | --turns N]",
        .about = "Changes enemies' stats, in round numbers, until each troop is on target, and confirms\n"
                 "that on fresh seeds. Without a target, it eases the fights that are much harder than\n"
                 "those around them. It writes nothing unless you ask.",
        .examples = "fray rebalance --game MyGame\n"
                    "fray rebalance --game MyGame --troops Ogre,Dragon --win-rate 70% --out Balanced",
        .flags = FLAGS(&win_rate, &ramp_to, &turns, &stats, &kept, &max_factor, &out, &in_place, FIGHTS,
                       STUDY),
        .run = cli_study,
    },
    {
        .name = "curve",
        .summary = "Where will players get stuck?",
        .usage = "--game DIR",
        .about = "Plays the game from start to end, as a player who rushes and as one who explores.\n"
                 "Gives the level, the gold and the chance to get through at each stop, and names\n"
                 "spikes, dull stretches, gear that is too dear and gold that piles up.",
        .examples = "fray curve --game MyGame --html curve.html\n"
                    "fray curve --game MyGame --set enemies.Ogre.atk=40",
        .flags = FLAGS(&game, &route, &policy, &rules, &budget, &set, &ban, &stop_runs, STUDY),
        .run = cli_study,
    },
    {
        .name = "matchups",
        .summary = "Which fighter beats which?",
        .usage = "--game DIR",
        .about = "Plays every fighter of a duel game against every other.",
        .examples = "fray matchups --game examples/duel",
        .flags = FLAGS(&game, &setup, PLAYERS, &set, &ban, &battles, &precision, &shard, STUDY),
        .run = cli_study,
    },
    {
        .name = "merge",
        .summary = "Join the shards of a study",
        .usage = "FILE...",
        .about = "Joins the results of all shards of a study into exactly the result of the whole.",
        .examples = "fray sim --game MyGame --troop Ogre --shard 1/2 > part1.json\n"
                    "fray sim --game MyGame --troop Ogre --shard 2/2 > part2.json\n"
                    "fray merge part1.json part2.json",
        .flags = FLAGS(OUTPUT),
        .takes_files = true,
        .run = cli_merge,
    },
    {
        .name = "pack",
        .summary = "Print a game as one JSON value, to upload",
        .usage = "--game DIR",
        .about = "Prints a game with its maps and saves, as the body of PUT /v1/games/NAME.",
        .examples = "fray pack --game MyGame | curl -T - localhost:8080/v1/games/mine",
        .flags = FLAGS(&game),
        .run = cli_pack,
    },
    {
        .name = "serve",
        .summary = "Serve battles, parties and studies over HTTP",
        .usage = "[--game NAME=DIR]",
        .about = "Serves battles, parties and studies over HTTP.",
        .examples = "fray serve --game demo=examples/rpgmaker",
        .flags = FLAGS(&served_game, &address, &database, &tokens, &no_auth, &run_uploaded_scripts, &origin, &node, &limit),
        .print_more = print_limits,
        .run = cli_serve,
    },
    { .name = NULL },
};
/* clang-format on */
