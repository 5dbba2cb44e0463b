/*
 * The names that MV 1.6 and MZ 1.9 have and fray does not model. Script that uses one is beyond
 * fray, whereas a name that is nowhere fails in the real engine too.
 */
#include "core/rpgmaker/script/bindings.h"

#define TABLE_BIT(extra, kind, global, table, array, phrase) KIND(kind##_TABLE) |
/* To the engine these are arrays. */
#define LISTS                                                                            \
    (RM_TABLES(TABLE_BIT, ) KIND(VARIABLE_LIST) | KIND(SWITCH_LIST) | KIND(ACTOR_LIST) | \
     KIND(BUFF_TURNS))

const struct script_stock rm_stock_names[] = {
    { GLOBAL, 0,
      "$dataAnimations $dataCommonEvents $dataMap $dataMapInfos $dataSystem $dataTilesets $gameMap "
      "$gamePlayer $gameSelfSwitches $gameTimer $plugins $testEvent Bitmap ConfigManager "
      "Game_Action Game_ActionResult Game_Actor Game_Actors Game_Battler Game_BattlerBase "
      "Game_Character Game_CharacterBase Game_CommonEvent Game_Enemy Game_Event Game_Follower "
      "Game_Followers Game_Interpreter Game_Item Game_Map Game_Message Game_Party Game_Picture "
      "Game_Player Game_Screen Game_SelfSwitches Game_Switches Game_System Game_Temp Game_Timer "
      "Game_Troop Game_Unit Game_Variables Game_Vehicle Graphics ImageManager Input JsonEx PIXI "
      "PluginManager Point Rectangle SceneManager Scene_Base Scene_Battle Scene_Boot Scene_Debug "
      "Scene_Equip Scene_File Scene_GameEnd Scene_Gameover Scene_Item Scene_ItemBase Scene_Load "
      "Scene_Map Scene_Menu Scene_MenuBase Scene_Name Scene_Options Scene_Save Scene_Shop "
      "Scene_Skill Scene_Status Scene_Title ScreenSprite Sprite Sprite_Actor Sprite_Animation "
      "Sprite_Balloon Sprite_Battler Sprite_Button Sprite_Character Sprite_Damage "
      "Sprite_Destination Sprite_Enemy Sprite_Picture Sprite_StateIcon Sprite_StateOverlay "
      "Sprite_Timer Sprite_Weapon Spriteset_Base Spriteset_Battle Spriteset_Map Stage "
      "StorageManager TextManager Tilemap TilingSprite TouchInput Utils Weather WebAudio Window "
      "WindowLayer Window_ActorCommand Window_Base Window_BattleActor Window_BattleEnemy "
      "Window_BattleItem Window_BattleLog Window_BattleSkill Window_BattleStatus Window_ChoiceList "
      "Window_Command Window_DebugEdit Window_DebugRange Window_EquipCommand Window_EquipItem "
      "Window_EquipSlot Window_EquipStatus Window_EventItem Window_GameEnd Window_Gold Window_Help "
      "Window_HorzCommand Window_ItemCategory Window_ItemList Window_MapName Window_MenuActor "
      "Window_MenuCommand Window_MenuStatus Window_Message Window_NameEdit Window_NameInput "
      "Window_NumberInput Window_Options Window_PartyCommand Window_SavefileList Window_ScrollText "
      "Window_Selectable Window_ShopBuy Window_ShopCommand Window_ShopNumber Window_ShopSell "
      "Window_ShopStatus Window_SkillList Window_SkillStatus Window_SkillType Window_Status "
      "Window_TitleCommand" },
    { GLOBAL, ONLY_MV,
      "CacheEntry CacheMap Decrypter Html5Audio ImageCache JsExtensions LZString RequestQueue "
      "ResourceHandler ShaderTilemap Sprite_Base ToneFilter ToneSprite" },
    { GLOBAL, ONLY_MZ,
      "ColorFilter ColorManager EffectManager FontManager Scene_Message Scene_Splash "
      "Sprite_AnimationMV Sprite_Battleback Sprite_Clickable Sprite_Gauge Sprite_Name Video "
      "Window_NameBox Window_Scrollable Window_StatusBase Window_StatusEquip Window_StatusParams "
      "localforage pako" },
    { BATTLER, 0,
      "_actionState _actions _damagePopup _effectType _motionRefresh _motionType _selected _speed "
      "_weaponImageId actionPlusSet addNewState allIcons allTraits buffIconIndex buffIcons "
      "canAttack canEquip canEquipArmor canEquipWeapon canGuard canPaySkillCost chargeTpByDamage "
      "clearDamagePopup clearEffect clearMotion clearParamPlus clearWeaponAnimation consumeItem "
      "decreaseBuff deselect effectType eraseBuff increaseBuff initMembers initTp initialize "
      "isActing isBuffExpired isChanting isDamagePopupRequested isEffectRequested "
      "isEquipTypeLocked isEquipTypeSealed isGuardWaiting isInputting isMotionRefreshRequested "
      "isMotionRequested isOccasionOk isSelected isSkillWtypeOk isStateExpired isStateRestrict "
      "isUndecided isWaiting isWeaponAnimationRequested makeActionTimes makeActions makeSpeed "
      "maxSlipDamage meetsItemConditions meetsSkillConditions meetsUsableItemConditions "
      "mostImportantStateText motionType onAllActionsEnd onBattleEnd onBattleStart onDamage "
      "onRestrict onTurnEnd overwriteBuffTurns paramMax paramMin paySkillCost performAction "
      "performActionEnd performActionStart regenerateAll regenerateHp regenerateMp regenerateTp "
      "removeBattleStates removeBuffsAuto removeCurrentAction removeStatesAuto "
      "removeStatesByDamage resetStateCounts select setAction setActionState setLastTarget "
      "skillTpCost slotType sortStates speed stateIcons stateMotionIndex stateOverlayIndex "
      "traitObjects traits traitsPi traitsSet traitsSum traitsSumAll traitsWithId updateBuffTurns "
      "updateStateTurns useItem weaponImageId" },
    { BATTLER, ONLY_MV, "_animations clearAnimations isAnimationRequested shiftAnimation" },
    { BATTLER, ONLY_MZ,
      "_tpbCastTime _tpbIdleTime _tpbState _tpbTurnCount _tpbTurnEnd applyTpbPenalty "
      "cancelMotionRefresh clearTpbChargeTime finishTpbCharge initTpbChargeTime initTpbTurn "
      "isTpbCharged isTpbReady isTpbTimeout isTpbTurnEnd makeTpbActions onTpbCharged onTpbTimeout "
      "shouldDelayTpbCharge shouldPopupDamage startTpbAction startTpbCasting startTpbTurn "
      "tpbAcceleration tpbBaseSpeed tpbRelativeSpeed tpbRequiredCastTime tpbSpeed updateTpb "
      "updateTpbAutoBattle updateTpbCastTime updateTpbChargeTime updateTpbIdleTime" },
    { ACTOR, 0,
      "_actionInputIndex _battlerName _characterIndex _characterName _equips _exp _faceIndex "
      "_faceName _lastBattleSkill _lastCommandSymbol _lastMenuSkill _nickname _profile _stateSteps "
      "attackAnimationId1 attackAnimationId2 bareHandsAnimationId bareHandsElementId "
      "basicFloorDamage battlerName benchMembersExpRate bestEquipItem calcEquipItemPerformance "
      "characterIndex characterName checkFloorEffect displayLevelUp equipSlots executeFloorDamage "
      "expForLevel faceIndex faceName finalExpRate findNewSkills initEquips initExp initImages "
      "initSkills inputtingAction isEquipChangeOk isFormationChangeOk isSpriteVisible "
      "lastBattleSkill lastCommandSymbol lastMenuSkill levelDown levelUp makeActionList "
      "makeAutoBattleActions makeConfusionActions maxFloorDamage nickname onPlayerWalk "
      "performMapDamage profile releaseUnequippableItems selectNextCommand selectPreviousCommand "
      "setLastBattleSkill setLastCommandSymbol setLastMenuSkill setName setup shouldDisplayLevelUp "
      "showAddedStates showRemovedStates stepsForTurn testEscape tradeItemWithParty turnEndOnMap "
      "updateStateSteps usableSkills" },
    { ACTOR, ONLY_MZ, "lastSkill onEscapeFailure skillTypes" },
    { ENEMY, 0,
      "_letter _plural _screenX _screenY battlerHue battlerName dropItemRate isActionValid "
      "isLetterEmpty isSpriteVisible itemObject makeDropItems meetsCondition meetsHpCondition "
      "meetsMpCondition meetsPartyLevelCondition meetsStateCondition meetsSwitchCondition "
      "meetsTurnCondition screenX screenY selectAction selectAllActions setLetter setPlural "
      "setup" },
    { RESULT, 0,
      "addedBuffs addedDebuffs addedStateObjects addedStates drain initialize isBuffAdded "
      "isBuffRemoved isDebuffAdded isStateAdded isStatusAffected physical pushAddedBuff "
      "pushAddedDebuff pushAddedState pushRemovedBuff pushRemovedState removedBuffs "
      "removedStateObjects removedStates success" },
    { ACTION, 0,
      "_forcing _item _subjectActorId _subjectEnemyIndex apply applyCritical applyGlobal "
      "applyGuard applyItemEffect applyItemUserEffect applyVariance checkDamageType checkItemScope "
      "clear confusionTarget decideRandomTarget elementsMaxRate evalDamageFormula evaluate "
      "evaluateWithTarget executeDamage executeHpDamage executeMpDamage gainDrainedHp "
      "gainDrainedMp hasItemAnyValidEffects initialize isForDeadFriend isForOne isForRandom "
      "isForUser isHpEffect isHpRecover isMagicSkill isMpEffect isMpRecover isValid itemCnt "
      "itemCri itemEffectAddAttackState itemEffectAddBuff itemEffectAddDebuff "
      "itemEffectAddNormalState itemEffectAddState itemEffectCommonEvent itemEffectGainTp "
      "itemEffectGrow itemEffectLearnSkill itemEffectRecoverHp itemEffectRecoverMp "
      "itemEffectRemoveBuff itemEffectRemoveDebuff itemEffectRemoveState itemEffectSpecial itemEva "
      "itemHit itemMrf itemTargetCandidates makeDamageValue makeSuccess makeTargets needsSelection "
      "numTargets prepare repeatTargets setAttack setConfusion setEnemyAction setGuard setItem "
      "setItemObject setSkill setSubject setTarget speed targetsForFriends targetsForOpponents "
      "testApply testItemEffect" },
    { ACTION, ONLY_MZ,
      "isForAliveFriend isForEveryone randomTargets targetsForAlive targetsForDead "
      "targetsForDeadAndAlive targetsForEveryone testLifeAndDeath updateLastSubject "
      "updateLastTarget updateLastUsed" },
    { UNIT, 0,
      "_inBattle clearActions clearResults initialize makeActions onBattleEnd onBattleStart select "
      "smoothDeadTarget smoothTarget substituteBattler tgrSum" },
    { UNIT, ONLY_MZ, "tpbBaseSpeed tpbReferenceTime updateTpb" },
    { PARTY, 0,
      "_armors _items _lastItem _menuActorId _targetActorId _weapons allItems canInput canUse "
      "charactersForSavefile consumeItem discardMembersEquip equipItems facesForSavefile "
      "hasCancelSurprise hasDropItemDouble hasEncounterHalf hasEncounterNone hasGoldDouble "
      "hasRaisePreemptive increaseSteps initAllItems isAnyMemberEquipped itemContainer lastItem "
      "makeMenuActorNext makeMenuActorPrevious maxGold menuActor name onPlayerWalk partyAbility "
      "ratePreemptive rateSurprise removeBattleStates reviveBattleMembers setLastItem setMenuActor "
      "setTargetActor setupBattleTest setupBattleTestItems setupBattleTestMembers "
      "setupStartingMembers swapOrder targetActor" },
    { PARTY, ONLY_MZ,
      "allBattleMembers hiddenBattleMembers isEscaped onEscapeFailure removeInvalidMembers" },
    { TROOP, 0,
      "_eventFlags _interpreter _namesCount clear enemyNames expTotal goldRate goldTotal "
      "increaseTurn isEventRunning letterTable makeDropItems makeUniqueNames meetsConditions setup "
      "setupBattleEvent updateInterpreter" },
    { TROOP, ONLY_MZ, "isTpbTurnEnd updatePluralFlags" },
    { MANAGER, 0,
      "_actionBattlers _actionForcedBattler _battleTest _canLose _escaped _eventCallback "
      "_logWindow _mapBgm _mapBgs _phase _rewards _spriteset _targets actor allBattleMembers "
      "applySubstitute canLose checkAbort checkBattleEnd checkSubstitute displayDefeatMessage "
      "displayDropItems displayEscapeFailureMessage displayEscapeSuccessMessage displayExp "
      "displayGold displayRewards displayStartMessages displayVictoryMessage endAction endBattle "
      "endTurn gainDropItems gainExp gainGold gainRewards getNextSubject initMembers "
      "inputtingAction invokeAction invokeCounterAttack invokeMagicReflection invokeNormalAction "
      "isAborting isActionForced isBattleEnd isBusy isEscaped isInTurn isInputting isTurnEnd "
      "makeActionOrders makeEscapeRatio makeRewards onEncounter playBattleBgm playDefeatMe "
      "playVictoryMe processAbort processDefeat processEscape processForcedAction processTurn "
      "processVictory ratePreemptive rateSurprise replayBgmAndBgs saveBgmAndBgs selectNextCommand "
      "selectPreviousCommand setBattleTest setEventCallback setLogWindow setSpriteset setup "
      "startAction startBattle startInput startTurn update updateAction updateBattleEnd "
      "updateEvent updateEventMain updateTurn updateTurnEnd" },
    { MANAGER, ONLY_MV,
      "_actorIndex _statusWindow _turnForced changeActor clearActor isForcedTurn refreshStatus "
      "setStatusWindow" },
    { MANAGER, ONLY_MZ,
      "_currentActor _inputting _tpbNeedsPartyCommand cancelActorInput changeCurrentActor "
      "checkTpbInputClose checkTpbInputOpen checkTpbTurnEnd displayBattlerStatus "
      "endAllBattlersTurn endBattlerActions finishActorInput isPartyTpbInputtable isTpbMainPhase "
      "needsActorInputCancel onEscapeFailure onEscapeSuccess processPartyEscape selectNextActor "
      "selectPreviousActor startActorInput updateAllTpbBattlers updatePhase updateStart updateTpb "
      "updateTpbBattler updateTpbInput" },
    { KIND(SYSTEM), 0,
      "_battleBgm _battleCount _bgmOnSave _bgsOnSave _defeatMe _encounterEnabled _escapeCount "
      "_formationEnabled _framesOnSave _menuEnabled _saveCount _saveEnabled _savedBgm _versionId "
      "_victoryMe _walkingBgm _winCount _windowTone battleBgm defeatMe disableEncounter "
      "disableFormation disableMenu disableSave enableEncounter enableFormation enableMenu "
      "enableSave initialize isCJK isChinese isEncounterEnabled isFormationEnabled isJapanese "
      "isKorean isMenuEnabled isRussian isSaveEnabled isSideView onAfterLoad onBattleEscape "
      "onBattleStart onBattleWin onBeforeSave playtime playtimeText replayBgm replayWalkingBgm "
      "saveBgm saveCount saveWalkingBgm saveWalkingBgm2 setBattleBgm setDefeatMe setVictoryMe "
      "setWindowTone versionId victoryMe windowTone" },
    { KIND(SYSTEM), ONLY_MZ,
      "_savefileId isAutosaveEnabled isMessageSkipEnabled mainFontFace mainFontSize numberFontFace "
      "savefileId setSavefileId windowOpacity windowPadding" },
    { KIND(VARIABLES) | KIND(SWITCHES), 0, "clear initialize onChange" },
    { KIND(ACTORS), 0, "initialize" },
    { KIND(TEMP), 0,
      "_destinationX _destinationY _isPlaytest clearDestination destinationX destinationY "
      "initialize isCommonEventReserved isDestinationValid setDestination" },
    { KIND(TEMP), ONLY_MV, "_commonEventId clearCommonEvent reservedCommonEvent" },
    { KIND(TEMP), ONLY_MZ,
      "_animationQueue _balloonQueue _commonEventQueue _lastActionData _needsBattleRefresh "
      "_touchState _touchTarget clearBattleRefreshRequest clearCommonEventReservation "
      "clearTouchState isBattleRefreshRequested retrieveAnimation retrieveBalloon "
      "retrieveCommonEvent setLastActionData setLastSubjectActorId setLastSubjectEnemyIndex "
      "setLastTargetActorId setLastTargetEnemyIndex setLastUsedItemId setLastUsedSkillId "
      "setTouchState touchState touchTarget" },
    { KIND(INTERPRETER), 0,
      "_branch _childInterpreter _comments _depth _eventId _frameCount _freezeChecker _indent "
      "_index _list _mapId _waitCount _waitMode changeHp character checkFreeze checkOverflow clear "
      "command101 command102 command103 command104 command105 command108 command111 command112 "
      "command113 command115 command117 command118 command119 command121 command122 command123 "
      "command124 command125 command126 command127 command128 command129 command132 command133 "
      "command134 command135 command136 command137 command138 command139 command140 command201 "
      "command202 command203 command204 command205 command206 command211 command212 command213 "
      "command214 command216 command217 command221 command222 command223 command224 command225 "
      "command230 command231 command232 command233 command234 command235 command236 command241 "
      "command242 command243 command244 command245 command246 command249 command250 command251 "
      "command261 command281 command282 command283 command284 command285 command301 command302 "
      "command303 command311 command312 command313 command314 command315 command316 command317 "
      "command318 command319 command320 command321 command322 command323 command324 command325 "
      "command326 command331 command332 command333 command334 command335 command336 command337 "
      "command339 command340 command342 command351 command352 command353 command354 command355 "
      "command356 command402 command403 command411 command413 command601 command602 command603 "
      "currentCommand eventId executeCommand fadeSpeed gameDataOperand initialize isOnCurrentMap "
      "isRunning iterateActorEx iterateActorId iterateActorIndex iterateBattler iterateEnemyIndex "
      "jumpTo nextEventCode operateValue operateVariable pluginCommand setWaitMode setup "
      "setupChild setupChoices setupItemChoice setupNumInput setupReservedCommonEvent skipBranch "
      "terminate update updateChild updateWait updateWaitCount updateWaitMode videoFileExt wait" },
    { KIND(INTERPRETER), ONLY_MV, "_character _imageReservationId _params requestImages" },
    { KIND(INTERPRETER), ONLY_MZ, "_characterId command109 command357 loadImages picturePoint" },
    { KIND(DATA_MANAGER), 0,
      "_databaseFiles checkError createGameObjects extractMetadata extractSaveContents "
      "isAnySavefileExists isBattleTest isDatabaseLoaded isEventTest isMapLoaded latestSavefileId "
      "loadAllSavefileImages loadDataFile loadDatabase loadGame loadGlobalInfo loadMapData "
      "loadSavefileImages makeEmptyMap makeSaveContents makeSavefileInfo maxSavefiles onLoad "
      "saveGame saveGlobalInfo selectSavefileForNewGame setupBattleTest setupEventTest "
      "setupNewGame" },
    { KIND(DATA_MANAGER), ONLY_MV,
      "_errorUrl _globalId _lastAccessedId _mapLoader isThisGameFile lastAccessedSavefileId "
      "loadGameWithoutRescue loadSavefileInfo saveGameWithoutRescue" },
    { KIND(DATA_MANAGER), ONLY_MZ,
      "_errors _globalInfo correctDataErrors earliestSavefileId emptySavefileId "
      "extractArrayMetadata isGlobalInfoLoaded isMapObject isTitleSkip makeSavename onXhrError "
      "onXhrLoad removeInvalidGlobalInfo savefileExists savefileInfo" },
    { KIND(AUDIO), 0,
      "_bgmBuffer _bgmVolume _bgsBuffer _bgsVolume _currentBgm _currentBgs _meBuffer _meVolume "
      "_path _replayFadeTime _seBuffers _seVolume _staticBuffers audioFileExt checkErrors "
      "createBuffer isCurrentBgm isCurrentBgs isStaticSe loadStaticSe makeEmptyAudioObject "
      "replayBgm replayBgs saveBgm saveBgs updateBgmParameters updateBgsParameters "
      "updateBufferParameters updateCurrentBgm updateCurrentBgs updateMeParameters "
      "updateSeParameters" },
    { KIND(AUDIO), ONLY_MV,
      "_blobUrl _masterVolume checkWebAudioError createDecryptBuffer playEncryptedBgm "
      "shouldUseHtml5Audio" },
    { KIND(AUDIO), ONLY_MZ, "cleanupSe throwLoadError" },
    { KIND(SOUND), 0, "loadSystemSound preloadImportantSounds" },
    { KIND(SCREEN), 0,
      "_brightness _fadeInDuration _fadeOutDuration _flashColor _flashDuration _pictures _shake "
      "_shakeDirection _shakeDuration _shakePower _shakeSpeed _tone _toneDuration _toneTarget "
      "_weatherDuration _weatherPower _weatherPowerTarget _weatherType _zoomDuration _zoomScale "
      "_zoomScaleTarget _zoomX _zoomY brightness clear clearFade clearFlash clearPictures "
      "clearShake clearTone clearWeather clearZoom eraseBattlePictures flashColor initialize "
      "maxPictures onBattleStart picture realPictureId shake tone update updateFadeIn "
      "updateFadeOut updateFlash updatePictures updateShake updateTone updateWeather updateZoom "
      "weatherPower weatherType zoomScale zoomX zoomY" },
    { KIND(MESSAGE), 0,
      "_background _choiceBackground _choiceCallback _choiceCancelType _choiceDefaultType "
      "_choicePositionType _choices _faceIndex _faceName _itemChoiceItypeId _itemChoiceVariableId "
      "_numInputMaxDigits _numInputVariableId _positionType _scrollMode _scrollNoFast _scrollSpeed "
      "_texts allText background choiceBackground choiceCancelType choiceDefaultType "
      "choicePositionType choices clear faceIndex faceName hasText initialize isBusy isChoice "
      "isItemChoice isNumberInput itemChoiceItypeId itemChoiceVariableId numInputMaxDigits "
      "numInputVariableId onChoice positionType scrollMode scrollNoFast scrollSpeed "
      "setChoiceBackground setChoiceCallback setChoicePositionType setChoices setItemChoice "
      "setNumberInput setScroll" },
    { KIND(MESSAGE), ONLY_MZ, "_speakerName isRTL speakerName" },
    { NUMBER, 0, "padZero" },
    { STRING, 0, "format padZero" },
    { ARRAY, 0, "equals" },
    { ARRAY, ONLY_MZ, "remove" },
    { KIND(SKILL), 0,
      "animationId description effects iconIndex message1 message2 messageType meta note" },
    { KIND(ITEM), 0, "animationId description effects iconIndex meta note price" },
    { KIND(WEAPON), 0, "animationId description iconIndex meta note price traits" },
    { KIND(ARMOR), 0, "description iconIndex meta note price traits" },
    { KIND(STATE), 0,
      "chanceByDamage iconIndex message1 message2 message3 message4 messageType meta motion note "
      "overlay releaseByDamage stepsToRemove traits" },
    { KIND(CLASS), 0, "expParams learnings meta note params traits" },
    { KIND(ACTOR_DATA), 0,
      "battlerName characterIndex characterName equips faceIndex faceName meta nickname note "
      "profile traits" },
    { KIND(ENEMY_DATA), 0, "actions battlerHue battlerName meta note traits" },
    { KIND(TROOP_DATA), 0, "members pages" },
    { KIND(DAMAGE), 0, "formula" },
    { LISTS, 0,
      "at clone concat contains entries equals every fill filter find findIndex flat flatMap "
      "forEach includes indexOf join keys lastIndexOf length map pop push reduce reduceRight "
      "remove reverse shift slice some sort splice unshift values" },
    { 0 },
};
