package bake

import (
	"github.com/derethkit/derethkit/bake/internal/assets"
	"github.com/derethkit/derethkit/bake/internal/cells"
	"github.com/derethkit/derethkit/bake/internal/models"
	"github.com/derethkit/derethkit/bake/internal/routes"
	"github.com/derethkit/derethkit/bake/internal/scenery"
	"github.com/derethkit/derethkit/bake/internal/sky"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/bake/internal/tables"
	"github.com/derethkit/derethkit/bake/internal/terrain"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

//go:generate go run ./internal/recipes

// baker makes the values of one kind.
type baker struct {
	recipe uint64
	bake   func(*stage.Task) cache.Value
}

// newBakers returns the makers for one goroutine, by kind.
func newBakers(region *record.Region, shapes *navmesh.Library) []baker {
	ground, solids := terrain.New(region), models.New()
	scatter := scenery.New(region, ground, solids)
	return []baker{
		cache.KindTerrain:     {recipeTerrain, ground.Terrain},
		cache.KindLand:        {recipeTerrain, ground.Land},
		cache.KindHorizon:     {recipeTerrain, ground.Horizon},
		cache.KindSwatches:    {recipeTerrain, ground.Swatches},
		cache.KindScenery:     {recipeScenery, scatter.Scenery},
		cache.KindObjects:     {recipeScenery, scatter.Objects},
		cache.KindCells:       {recipeCells, new(cells.Stage).Cells},
		cache.KindSky:         {recipeSky, sky.Sky},
		cache.KindCalendar:    {recipeSky, sky.Calendar},
		cache.KindAmbience:    {recipeSky, sky.Ambience},
		cache.KindModel:       {recipeModels, models.Model},
		cache.KindCollision:   {recipeModels, solids.Collision},
		cache.KindEnvironment: {recipeModels, models.Environment},
		cache.KindSurface:     {recipeAssets, assets.Surface},
		cache.KindTexture:     {recipeAssets, assets.Texture},
		cache.KindImage:       {recipeAssets, assets.Image},
		cache.KindPalette:     {recipeAssets, assets.Palette},
		cache.KindAnimation:   {recipeAssets, assets.Animation},
		cache.KindSound:       {recipeAssets, assets.Sound},
		cache.KindDegrade:     {recipeStage, stage.Mirrored[*record.GfxObjDegradeInfo, cache.Degrade]},
		cache.KindPaletteSet:  {recipeStage, stage.Mirrored[*record.PalSet, cache.PaletteSet]},
		cache.KindClothing:    {recipeStage, stage.Mirrored[*record.ClothingTable, cache.Clothing]},
		cache.KindMotionTable: {recipeStage, stage.Mirrored[*record.MotionTable, cache.MotionTable]},
		cache.KindEmitter:     {recipeAssets, assets.Emitter},
		cache.KindScript:      {recipeAssets, assets.Script},
		cache.KindScriptTable: {recipeStage, stage.Mirrored[*record.PhysicsScriptTable, cache.ScriptTable]},
		cache.KindSoundTable:  {recipeStage, stage.Mirrored[*record.SoundTable, cache.SoundTable]},
		cache.KindCharGen:     {recipeStage, stage.Mirrored[*record.CharGen, cache.CharGen]},
		cache.KindSkills:      {recipeStage, stage.Mirrored[*record.SkillTable, cache.Skills]},
		cache.KindVitals:      {recipeStage, stage.Mirrored[*record.VitalTable, cache.Vitals]},
		cache.KindExperience:  {recipeStage, stage.Mirrored[*record.ExperienceTable, cache.Experience]},
		cache.KindSpells:      {recipeTables, tables.Spells},
		cache.KindComponents:  {recipeTables, tables.Components},
		cache.KindMaterials:   {recipeTables, tables.Materials},
		cache.KindTitles:      {recipeTables, tables.Titles},
		cache.KindContracts:   {recipeTables, tables.Contracts},
		cache.KindEmotes:      {recipeTables, tables.Emotes},
		cache.KindIconMaps:    {recipeTables, tables.IconMaps},
		cache.KindRoutes:      {recipeRoutes, routes.New(shapes, ground, scatter).Routes},
	}
}

// kindsByType says what is baked from each type of record, in key order.
func kindsByType() map[record.Type][]cache.Kind {
	return map[record.Type][]cache.Kind{
		record.TypeLandBlock:           {cache.KindTerrain, cache.KindScenery},
		record.TypeLandBlockInfo:       {cache.KindObjects},
		record.TypeEnvCell:             {cache.KindCells},
		record.TypeRegion:              {cache.KindLand, cache.KindSky, cache.KindCalendar, cache.KindAmbience, cache.KindSwatches},
		record.TypeGfxObj:              {cache.KindModel, cache.KindCollision},
		record.TypeSetup:               {cache.KindModel, cache.KindCollision},
		record.TypeEnvironment:         {cache.KindEnvironment},
		record.TypeGfxObjDegradeInfo:   {cache.KindDegrade},
		record.TypeSurface:             {cache.KindSurface},
		record.TypeSurfaceTexture:      {cache.KindTexture},
		record.TypeRenderSurface:       {cache.KindImage},
		record.TypePalette:             {cache.KindPalette},
		record.TypePalSet:              {cache.KindPaletteSet},
		record.TypeClothingTable:       {cache.KindClothing},
		record.TypeAnimation:           {cache.KindAnimation},
		record.TypeMotionTable:         {cache.KindMotionTable},
		record.TypeParticleEmitter:     {cache.KindEmitter},
		record.TypePhysicsScript:       {cache.KindScript},
		record.TypePhysicsScriptTable:  {cache.KindScriptTable},
		record.TypeWave:                {cache.KindSound},
		record.TypeSoundTable:          {cache.KindSoundTable},
		record.TypeCharGen:             {cache.KindCharGen},
		record.TypeSkillTable:          {cache.KindSkills},
		record.TypeVitalTable:          {cache.KindVitals},
		record.TypeSpellTable:          {cache.KindSpells},
		record.TypeSpellComponentTable: {cache.KindComponents},
		record.TypeExperienceTable:     {cache.KindExperience},
		record.TypeContractTable:       {cache.KindContracts},
		record.TypeChatPoseTable:       {cache.KindEmotes},
	}
}
